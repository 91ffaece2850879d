package git

import (
	"strings"
)

// Tag is a tag on a commit.
type Tag struct{ Name, Commit string }

// Tags returns the tags on commits, sorted by name.
func (r *Repo) Tags() ([]Tag, error) {
	// The fields with a star describe what an annotated tag points at, and are empty for any other.
	const format = "%(refname:strip=2) %(objecttype) %(objectname) %(*objecttype) %(*objectname)"
	out, err := r.run("for-each-ref", "--format="+format, "refs/tags")
	if err != nil {
		return nil, err
	}
	var tags []Tag
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)
		name, kind, target := fields[0], fields[len(fields)-2], fields[len(fields)-1]
		if kind == "commit" {
			tags = append(tags, Tag{Name: name, Commit: target})
			continue
		}
		// A tag of a tag may still lead to a commit.
		if commit, err := r.Resolve(target); err == nil {
			tags = append(tags, Tag{Name: name, Commit: commit})
		}
	}
	return tags, nil
}
