package file

import (
	"slices"

	"github.com/gatelog/gatelog/internal/release/merge"
)

// role is what a heading does in a changelog.
type role int

const (
	// ordinary ends a section, or not, by its level and its words.
	ordinary role = iota
	// starts begins a release.
	starts
	// ends may begin a release, so it ends the one before it. It is never written to.
	ends
	// within is known from a stamp to belong to the release above it.
	within
)

func (d *document) assignRoles() {
	level := d.releaseLevel()
	var current heading
	for i := range d.headings {
		h := &d.headings[i]
		h.role = d.roleOf(i, current, level)
		if h.role == starts {
			current = *h
		}
	}
	for line := range d.lines {
		if merge.IsStamp(d.lines[line]) {
			d.claimHeadings(line)
		}
	}
}

// releaseLevel returns the level of the first heading that looks most like a release.
func (d *document) releaseLevel() int {
	tests := []func(heading) bool{
		func(h heading) bool { return h.bare && !h.informal && !h.names[0].short },
		func(h heading) bool { return len(h.names) > 0 },
	}
	for _, looksRight := range tests {
		if i := slices.IndexFunc(d.headings, looksRight); i >= 0 {
			return d.headings[i].level
		}
	}
	return 0
}

// roleOf judges a heading by its words, the release that it follows, and the level of the file's releases.
func (d *document) roleOf(i int, current heading, level int) role {
	h := d.headings[i]
	if h.pending || h.archive {
		return ends
	}
	if len(h.names) == 0 {
		return ordinary
	}
	isSubheading := h.informal || !h.bare || h.level > current.level
	isShort := h.names[0].short
	switch {
	case current.has(h.names[0]) && isSubheading, isShort && h.level > level && !h.bare:
		return ordinary
	case d.isGroup(i), isShort && h.level > level, h.informal && (isShort || !h.bare):
		return ends
	case h.bare, h.level == level:
		return starts
	}
	return ends
}

// isGroup reports whether a heading such as "# 1.2" stands above those of its patch releases.
func (d *document) isGroup(i int) bool {
	group := d.headings[i]
	if len(group.names) == 0 || !group.names[0].short {
		return false
	}
	for _, h := range d.headings[i+1:] {
		if h.level <= group.level {
			break
		}
		if h.bare && h.names[0].hasMinorOf(group.names[0]) {
			return true
		}
	}
	return false
}

// claimHeadings gives the headings above a stamp to the release that it ends.
// Highlights may have any heading, even one that looks like a release.
func (d *document) claimHeadings(stampLine int) {
	stamp := merge.ReadStamp(d.lines[stampLine])
	isWritten := func(h heading) bool { return stamp.HasHeading(d.text(h.line, h.end), h.level, h.text) }
	above := d.headings[:d.headingsBefore(stampLine)]
	for i, h := range slices.Backward(above) {
		if h.role != starts || isWritten(h) {
			continue
		}
		inside := above[i+1:]
		// A person may have put a release of their own above the stamp.
		isRival := func(other heading) bool {
			return other.role == ends && !other.informal && other.level <= h.level && !isWritten(other)
		}
		if slices.ContainsFunc(inside, isRival) {
			return
		}
		for j := range inside {
			inside[j].role = within
		}
		return
	}
}

// headingsBefore counts the headings above a line.
func (d *document) headingsBefore(line int) int {
	count, _ := slices.BinarySearchFunc(d.headings, line, heading.compareLine)
	return count
}

func (h heading) compareLine(line int) int { return h.line - line }
