package git

import (
	"strings"
)

// Tag is a tag on a commit.
type Tag struct{ Name, Commit string }

// Tags returns the tags on commits, sorted by name.
func (r *Repo) Tags() ([]Tag, error) {
	out, err := r.run("for-each-ref", "--format=%(refname:strip=2) %(objecttype) %(objectname) %(*objecttype) %(*objectname)", "refs/tags")
	var tags []Tag
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)
		if kind, id := fields[len(fields)-2], fields[len(fields)-1]; kind == "commit" {
			tags = append(tags, Tag{Name: fields[0], Commit: id})
		} else if commit, err := r.Resolve(id); err == nil { // a tag of a tag
			tags = append(tags, Tag{Name: fields[0], Commit: commit})
		}
	}
	return tags, err
}
