package git

import (
	"fmt"
	"time"
)

// Since returns the commits of every branch and tag from some time on, the oldest first.
func (r *Repo) Since(start time.Time) ([]Commit, error) {
	// With --topo-order git would walk the whole history.
	bound := fmt.Sprint("--max-age=", max(0, start.Unix()))
	out, err := r.run("rev-list", "--reverse", "--encoding=UTF-8", "--format="+logFormat, bound, "--branches", "--remotes", "--tags", "--")
	return parseLog(out), err
}

// Aside is Log without its checks. A shallow clone may hold only a part of the range, and a wrong clock may add commits that from reaches.
func (r *Repo) Aside(from, to string) ([]Commit, error) { return r.listRange(from, to) }
