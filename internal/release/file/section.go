package file

import (
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// Section is one release in a changelog.
type Section struct {
	// Blocks are all that is below the title.
	Blocks []Block
	// Fresh are the blocks that would be written there now.
	Fresh []Block
	// Depth is how many levels deeper its headings are than in a release by itself.
	Depth int

	release Release
	file    *document
	fresh   *layout
	// title takes no lines in a file that is named after the release and has no title.
	title heading
	// end is the line after the last that has content.
	end     int
	written stamp
}

// HasStamp reports whether it is known what gatelog wrote here.
func (s *Section) HasStamp() bool { return s.written != nil }

// WasWritten reports whether the stamp says that gatelog wrote a block, in that place.
func (s *Section) WasWritten(b Block) bool { return s.written.has(b) }

// WasListed reports whether the stamp says that gatelog wrote an entry for "#12" or "0a1b2c3".
func (s *Section) WasListed(ref string) bool { return s.written.has(pullBlock(ref)) }

// findTitle returns the heading of a release. In a file of its own, it need have none.
func (d *document) findTitle(release name, alone bool) (heading, bool) {
	releases := d.releases()
	named := slices.DeleteFunc(slices.Clone(releases), func(h heading) bool { return !h.has(release) })
	if len(named) > 0 {
		// "v1.2.0" is more surely the title than "Upgrade guide for v1.2.0".
		return named[max(0, slices.IndexFunc(named, func(h heading) bool { return h.bare }))], true
	}
	isOther := func(h heading) bool { return h.bare && !h.informal }
	if !alone || slices.ContainsFunc(releases, isOther) {
		return heading{}, false
	}
	start := d.frontMatterEnd()
	for start < len(d.lines) && (d.isBlank(start) || d.kinds[start] == inComment && !isStamp(d.lines[start])) {
		start++
	}
	return heading{line: start, end: start, level: 1}, true
}

func (d *document) findPending() (heading, bool) {
	i := slices.IndexFunc(d.headings, func(h heading) bool { return h.pending })
	if i < 0 {
		return heading{}, false
	}
	return d.headings[i], true
}

func (h heading) isMissing() bool { return h.end == h.line }

// section reads the release that starts at a title.
func (d *document) section(title heading, r Release, release name) *Section {
	fresh := d.layOut(r.Markdown, release, title.level)
	limit := len(d.lines)
	if !title.isMissing() {
		limit = d.nextOutside(title, stampOf(fresh.blocks))
	}
	s := &Section{Fresh: fresh.blocks, Depth: fresh.depth, release: r, file: d, fresh: fresh, title: title, end: d.contentEnd(title.end, limit)}
	// A template may end with what would otherwise count as the file's.
	if end := title.end + len(fresh.body); end > s.end && end <= limit && sameLines(d.lines[title.end:end], fresh.body) {
		s.end = end
	}
	s.Blocks = d.blocks(title.end, s.end)
	for _, line := range d.lines[title.end:s.end] {
		if !isStamp(line) {
			continue
		}
		// A merge may have left two.
		if written := parseStamp(line); written != nil {
			maps.Copy(written, s.written)
			s.written = written
		}
	}
	return s
}

// nextOutside returns the line of the first heading that is no part of a
// release. known holds headings that gatelog is about to write there.
func (d *document) nextOutside(title heading, known stamp) int {
	outside := len(d.lines)
	for _, h := range d.headings[d.headingsBefore(title.end):] {
		switch {
		case h.role == within, h.level > title.level && known.has(h.block()):
		case h.role == starts, h.role == ends && (h.leads || len(h.names) == 0 || h.level <= title.level):
			return min(outside, h.line)
		case h.level == title.level && ownPart.MatchString(h.text) && h.text != "Dependencies":
			outside = len(d.lines) // so the headings since the title were parts too
		case h.role == ends, h.level <= title.level && !d.isUsualPart(h):
			outside = min(outside, h.line)
		}
	}
	return outside
}

var (
	// ownPart matches the headings that gatelog and release-notes write.
	ownPart = lazyregexp.New(`(?i)^(?:changes by|changelog since|urgent upgrade|actions? required|feature gates$|dependencies$|downloads for)`)
	// commonPart matches other headings that are hardly ever seen outside a release.
	commonPart = lazyregexp.New(`(?i)^\PL*(?:(?:new )?features|bug ?fixes|breaking changes|performance improvements|reverts|enhancements` +
		`|added|changed|deprecated|removed|fixed|highlights|known issues|what.s changed)\PL*$`)
)

// isUsualPart reports whether a heading is part of a release even at the level
// of its title. One that comes twice in a file is.
func (d *document) isUsualPart(h heading) bool {
	isTwin := func(other heading) bool {
		return other.line != h.line && other.level == h.level && other.text == h.text
	}
	return h.informal || ownPart.MatchString(h.text) || commonPart.MatchString(h.text) || slices.ContainsFunc(d.headings, isTwin)
}

var (
	anchorLine     = lazyregexp.New(`^(?:(?:<(?:a|span|div) [^>]*(?:/>|>\s*</(?:a|span|div)>)\s*)+|\([\w.-]+\)=|<details>)\s*$`)
	linkDefinition = lazyregexp.New(`^\[[^\]]+\]:\s*\S`)
	rule           = lazyregexp.New(`^(?:(?:[-*_] ?){3,}|<hr ?/?>)\s*$`)
)

// isAnchor reports whether a line belongs to the heading below it.
func isAnchor(line string) bool { return anchorLine.MatchString(line) }

// contentEnd goes back from a limit over what belongs to the file, or to the next release.
func (d *document) contentEnd(start, limit int) int {
	for i := limit - 1; i >= start; i-- {
		line := d.lines[i]
		above := d.headingsBefore(i)
		isUnderline := above > 0 && d.headings[above-1].end > i
		isBetween := d.isBlank(i) || d.kinds[i] == inComment || isAnchor(line) || linkDefinition.MatchString(line) || rule.MatchString(line)
		if !isBetween || isUnderline || isStamp(line) {
			return i + 1
		}
	}
	return start
}

// sameLines disregards line endings.
func sameLines(a, b []string) bool {
	return slices.EqualFunc(a, b, func(x, y string) bool { return strings.TrimRight(x, "\r\n") == strings.TrimRight(y, "\r\n") })
}
