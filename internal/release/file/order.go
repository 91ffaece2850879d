package file

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/gatelog/gatelog/internal/text/stencil"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// order is how a file lists its releases.
type order struct {
	// direction is 1 if the oldest comes first, and -1 if the newest does.
	direction int
	isByDate  bool
}

// inFileOrder sorts updates by their lines, and new sections that go in at the same line by the file's order.
func inFileOrder(a, b update) int {
	o := a.section.order
	age := tagname.Compare(a.release.version, b.release.version)
	if o.isByDate {
		age = cmp.Or(dayOf(a.Date).Compare(dayOf(b.Date)), age)
	}
	return cmp.Or(a.section.title.line-b.section.title.line, a.section.end-b.section.end, o.direction*age)
}

// newSection returns an empty section at the line where a release that the file lacks goes in.
func (d *document) newSection(r Release, release name) *section {
	o := order{direction: -1}
	at := func(line, level int) *section {
		return &section{file: d, title: heading{line: line, end: line, level: level}, end: line, isNew: true, order: o}
	}
	if len(d.releases) == 0 {
		return at(d.lineForFirst())
	}
	peers := peersOf(d.releases, release)
	if len(peers) == 0 {
		peers = peersOf(d.releases, name{})
	}
	if len(peers) == 0 {
		return at(d.above(d.releases[0].line), d.releases[0].level)
	}
	if isOldestFirst(peers, release) {
		o.direction = 1
	}
	days, direction := dateOrder(r, peers, release)
	if direction != 0 {
		o = order{direction: direction, isByDate: true}
	}
	for i, h := range peers {
		age := tagname.Compare(h.nearest(release).version, release.version)
		if o.isByDate {
			age = cmp.Or(days[i].Compare(dayOf(r.Date)), age)
		}
		if age == o.direction {
			return at(d.above(d.groupLine(h, release)), h.level)
		}
	}
	last := peers[len(peers)-1]
	return at(d.above(d.nextOutside(last)), last.level)
}

// dateOrder returns the day of each release, and 1 or -1 if those rise or fall more steadily than the versions do. Otherwise the direction is 0.
func dateOrder(r Release, peers []heading, release name) (days []time.Time, direction int) {
	_, versionBreaks := steadiness(len(peers), func(i, j int) int {
		return tagname.Compare(peers[i].nearest(release).version, peers[j].nearest(release).version)
	})
	if versionBreaks == 0 || r.Date.IsZero() {
		return nil, 0
	}
	for _, h := range peers {
		day := stencil.DateIn(h.text)
		if tag := r.TagOf(tagname.Written(h.nearest(release).version)); day.IsZero() && tag != "" {
			day = dayOf(r.TimeOf(tag))
		}
		// One with no date stays beside the one above it.
		if day.IsZero() && days != nil {
			day = days[len(days)-1]
		}
		days = append(days, day)
	}
	direction, dateBreaks := steadiness(len(peers), func(i, j int) int { return days[i].Compare(days[j]) })
	if dateBreaks >= versionBreaks || days[0].IsZero() {
		return nil, 0
	}
	return days, direction
}

// steadiness returns whether a list mostly rises (1) or falls (-1), and how often it does the opposite.
func steadiness(length int, compare func(i, j int) int) (direction, breaks int) {
	steps := map[int]int{}
	for i := 1; i < length; i++ {
		steps[compare(i, i-1)]++
	}
	return cmp.Compare(steps[1], steps[-1]), min(steps[1], steps[-1])
}

func dayOf(moment time.Time) time.Time { return moment.UTC().Truncate(24 * time.Hour) }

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
	direction, _ := steadiness(len(releases), func(i, j int) int {
		return tagname.Compare(releases[i].nearest(release).version, releases[j].nearest(release).version)
	})
	return direction > 0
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

var anyPatch = regexp.MustCompile(`\d\.\d+\.[xX*]`)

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
var dated = regexp.MustCompile(`(?i)\bsince v?\d+\.\d|\b\d{4}-\d\d-\d\d\b`)

var minorVersion = regexp.MustCompile(`\d\.\d`)

// lineForFirst returns where a release goes, and the level of its title, in a file in which no heading names a release.
// Some headings may still be about earlier ones.
func (d *document) lineForFirst() (line, level int) {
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
