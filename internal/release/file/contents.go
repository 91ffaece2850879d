package file

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Listed is a release that a changelog has.
type Listed struct {
	// Name is as its heading writes it.
	Name string
	// Body is all below its title.
	Body string
}

// Releases returns those of a changelog, in its order.
func Releases(file []byte) []Listed {
	d := parse(file)
	var releases []Listed
	for _, h := range d.releases() {
		releases = append(releases, Listed{Name: h.names[0].written, Body: d.section(h).stored().Body})
	}
	return releases
}

// Dropped returns the releases that one text has and another lacks.
func Dropped(before, after []byte) []string {
	kept := parse(after).releases()
	var dropped []string
	for _, old := range parse(before).releases() {
		if !slices.ContainsFunc(kept, func(h heading) bool { return h.has(old.names[0]) }) {
			dropped = append(dropped, old.names[0].written)
		}
	}
	return dropped
}

// Title returns the first heading or table of contents above a changelog's releases, or "".
func Title(file []byte) string {
	d := parse(file)
	if d.findMarker(beginTOC, 0) >= 0 {
		return beginTOC
	}
	if len(d.headings) == 0 || d.headings[0].role == starts {
		return ""
	}
	return strings.ToLower(d.headings[0].text)
}

// NewestStamped returns the name of the highest release that has a stamp, or "".
func NewestStamped(file []byte) string {
	var newest name
	for _, listed := range Releases(file) {
		n, _ := parseName(listed.Name) // it was read as one
		if merge.ReadStamp(listed.Body).Exists() && (newest.version == nil || tagname.Compare(n.version, newest.version) > 0) {
			newest = n
		}
	}
	return newest.written
}
