package file

import (
	"slices"

	"github.com/gatelog/gatelog/internal/text/lazyregexp"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// place returns the line at which a release that the file lacks goes in, and the level of its title.
func (d *document) place(release name) (line, level int) {
	all := d.releases()
	if len(all) == 0 {
		return d.placeFirst()
	}
	peers := peersOf(all, release)
	if len(peers) == 0 {
		peers = peersOf(all, name{})
	}
	if len(peers) == 0 {
		return d.above(all[0].line), all[0].level
	}
	follows := -1
	if isOldestFirst(peers, release) {
		follows = 1
	}
	for _, h := range peers {
		if tagname.Compare(h.nearest(release).version, release.version) == follows {
			return d.above(d.groupLine(h, release)), h.level
		}
	}
	last := peers[len(peers)-1]
	return d.above(d.nextOutside(last)), last.level
}

func peersOf(releases []heading, release name) []heading {
	return slices.DeleteFunc(slices.Clone(releases), func(h heading) bool { return !h.names[0].isPeerOf(release) })
}

// nearest picks from a title with several versions the one to compare a release with.
func (t title) nearest(release name) name {
	for _, n := range t.names {
		if n.version.Major() == release.version.Major() {
			return n
		}
	}
	return t.names[0]
}

func isOldestFirst(releases []heading, release name) bool {
	rise := 0
	for i, h := range releases[1:] {
		rise += tagname.Compare(h.nearest(release).version, releases[i].nearest(release).version)
	}
	return rise > 0
}

// groupLine returns the line of a release's heading, or of a "# 1.2" or a
// "# 1.2.x" right above it that the new release does not belong under.
func (d *document) groupLine(h heading, release name) int {
	i := d.headingsBefore(h.line) - 1
	if i <= 0 || h.names[0].hasMinorOf(release) {
		return h.line
	}
	above := d.headings[i]
	if d.isGroup(i) || above.level < h.level && anyPatch.MatchString(above.text) {
		return above.line
	}
	return h.line
}

var anyPatch = lazyregexp.New(`\d\.\d+\.[xX*]`)

// above goes up from a heading past its anchors, and from the end of the file past its link definitions.
func (d *document) above(line int) int {
	belongsBelow := isAnchor
	if line == len(d.lines) {
		belongsBelow = linkDefinition.MatchString
	}
	for i := line - 1; i >= 0 && (d.isBlank(i) || belongsBelow(d.lines[i])); i-- {
		if !d.isBlank(i) {
			line = i
		}
	}
	return line
}

// dated matches a heading such as "Changes since v1.1.0" or "2026-01-01".
var dated = lazyregexp.New(`(?i)\bsince v?\d+\.\d|\b\d{4}-\d\d-\d\d\b`)

var minorVersion = lazyregexp.New(`\d\.\d`)

// placeFirst is place for a file in which no heading names a release. Some may still be about earlier ones.
func (d *document) placeFirst() (line, level int) {
	for i, h := range d.headings {
		if dated.MatchString(h.text) || i > 0 && minorVersion.MatchString(h.text) || h.archive {
			return d.above(h.line), h.level
		}
	}
	line = d.above(len(d.lines))
	if h, found := d.findPending(); found {
		return line, h.level
	}
	if len(d.headings) > 0 && d.headings[0].level == 1 {
		return line, 2 // below the file's own title
	}
	return line, 1
}
