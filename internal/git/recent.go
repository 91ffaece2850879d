package git

import (
	"fmt"
	"slices"
	"time"
)

// recent is what Since has read.
type recent struct {
	commits []Commit
	from    time.Time
}

// Since returns the commits of every branch and tag from some time on, parents before children.
func (r *Repo) Since(start time.Time) ([]Commit, error) {
	if r.recent == nil || start.Before(r.recent.from) {
		from := start
		if r.recent != nil {
			from = time.Time{} // a job on many releases would otherwise read the newest each time
		}
		bound := fmt.Sprint("--max-age=", max(0, from.Unix()))
		out, err := r.run("rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", "--format="+logFormat, bound, "--branches", "--remotes", "--tags", "--")
		if err != nil {
			return nil, err
		}
		r.recent = &recent{commits: parseLog(out), from: from}
	}
	return slices.DeleteFunc(slices.Clone(r.recent.commits), func(c Commit) bool { return c.Time.Before(start) }), nil
}

// Aside is Log for a range of which a shallow clone may hold only a part.
func (r *Repo) Aside(from, to string) ([]Commit, error) { return r.listRange(from, to) }
