package file

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// section is one release in a changelog.
type section struct {
	file *document
	// title takes no lines in a new section, or in a file that is named after the release and has no title.
	title heading
	// end is the line after the last that has content.
	end   int
	isNew bool
	// order is that of the releases around a new section.
	order order
	// depth is how many levels deeper than the template it has its headings, once it has been rendered.
	depth int
	// above is what goes before its title when it is first written, such as an anchor.
	above string
	// tagStamp stands in for a stamp that the section has lost since its release was tagged.
	tagStamp string
}

// ErrUntitled means that a section has lost the heading by which it is found.
var ErrUntitled = errors.New("no heading above it names that release; put the version back into the heading")

func (d *document) find(r Release, release name) *section {
	title, found := d.findTitle(release, r.isAlone())
	if !found {
		return nil
	}
	return d.section(title)
}

// findTitle returns the heading of a release. In a file of its own, it need have none.
func (d *document) findTitle(release name, alone bool) (heading, bool) {
	named := slices.DeleteFunc(slices.Clone(d.byVersion[release.version.String()]), func(h heading) bool { return !h.has(release) })
	if len(named) > 0 {
		// "v1.2.0" is more surely the title than "Upgrade guide for v1.2.0".
		return named[max(0, slices.IndexFunc(named, func(h heading) bool { return h.bare }))], true
	}
	isOther := func(h heading) bool { return h.bare && !h.informal }
	if !alone || slices.ContainsFunc(d.releases, isOther) {
		return heading{}, false
	}
	start := d.frontMatterEnd()
	for start < len(d.lines) && (d.isBlank(start) || d.kinds[start] == inComment && !merge.IsStamp(d.lines[start])) {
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

// section reads the release that starts at a title.
func (d *document) section(title heading) *section {
	limit := len(d.lines)
	if title.end > title.line {
		limit = d.nextOutside(title)
	}
	return &section{file: d, title: title, end: d.contentEnd(title.end, d.footerStart(title.end, limit))}
}

// footerStart returns the line of a rule or a link's definition right below the last stamp, or else the limit.
// From there on the text is the file's footer, and no part of the release.
func (d *document) footerStart(start, limit int) int {
	stamp := limit - 1
	for stamp >= start && !merge.IsStamp(d.lines[stamp]) {
		stamp--
	}
	if stamp < start {
		return limit
	}
	below := stamp + 1
	for below < limit && d.isBlank(below) {
		below++
	}
	if below < limit && (rule.MatchString(d.lines[below]) || linkDefinition.MatchString(d.lines[below])) {
		return below
	}
	return limit
}

func (s *section) stored() merge.Stored {
	text := func(from, to int) string { return string(textfile.LF([]byte(s.file.text(from, to)))) }
	return merge.Stored{Title: text(s.title.line, s.title.end), Body: text(s.title.end, s.end) + s.tagStamp, Above: s.title.end}
}

// sides returns the section as it is, and as it would be rendered now.
func (s *section) sides(r Release, release name) (merge.Stored, merge.Fresh, error) {
	if above := s.file.text(0, s.title.line); strings.LastIndex("\n"+above, "\n<<<<<<< ") > strings.LastIndex(above, "\n>>>>>>> ") {
		return merge.Stored{}, merge.Fresh{}, fmt.Errorf("the section for %s %w", r.Name, merge.ErrConflict)
	}
	if err := s.borrowStamp(r, release); err != nil {
		return merge.Stored{}, merge.Fresh{}, err
	}
	fresh, err := s.render(r, release, s.stored())
	// A template may end with what would otherwise count as the file's.
	body := slices.Collect(strings.Lines(fresh.Body()))
	if end := s.title.end + len(body); !s.isNew && end > s.end && end <= len(s.file.lines) && sameLines(s.file.lines[s.title.end:end], body) {
		s.end = end
	}
	return s.stored(), fresh, err
}

// sectionAtTag returns nil if a tag has none for a release in the same file.
func sectionAtTag(r Release, tag string, release name) (*section, error) {
	text, err := r.AtTag(tag)
	if err != nil {
		return nil, err
	}
	return parse(text).find(r, release), nil
}

func (s *section) borrowStamp(r Release, release name) error {
	if s.title.end == s.end || merge.ReadStamp(s.stored().Body).Exists() {
		return nil
	}
	tagged, err := sectionAtTag(r, r.Name, release)
	if tagged == nil {
		return err
	}
	for line := range strings.Lines(tagged.stored().Body) {
		if merge.IsStamp(line) {
			s.tagStamp += "\n" + line
		}
	}
	return nil
}

// checkIsNew looks for the stamp of a section that was not found.
func (s *section) checkIsNew(r Release, release name) error {
	for i, line := range s.file.lines {
		if !merge.IsStamp(line) {
			continue
		}
		fresh, err := s.render(r, release, merge.Stored{Body: line})
		if err != nil {
			return err
		}
		if merge.ReadStamp(line).HasTitle(fresh.Title) {
			return fmt.Errorf("line %d ends the section for %s, and %w", i+1, r.Name, ErrUntitled)
		}
	}
	return nil
}

var dateRemark = regexp.MustCompile(` \(\d{4}-\d\d-\d\d\)\n$`)

func (s *section) render(r Release, release name, stored merge.Stored) (merge.Fresh, error) {
	date := merge.ReadStamp(stored.Body).Date
	fresh, err := r.Render(date)
	if err != nil {
		return merge.Fresh{}, err
	}
	fresh = s.layOut(fresh, release)
	if stored.Title != fresh.Title && dateRemark.ReplaceAllString(stored.Title, "\n") == fresh.Title {
		fresh.Title, fresh.Date = stored.Title, date // the date that a whole changelog gave it stays
	}
	if r.FollowsNeighbours {
		fresh = s.headLikeNeighbours(fresh, r, release, stored)
	}
	return fresh, nil
}

// sidesFromTag is sides for a section that is missing. The release's tag may have it, with people's edits.
func (s *section) sidesFromTag(r Release, release name) (stored merge.Stored, fresh merge.Fresh, err error) {
	tagged, err := sectionAtTag(r, r.Name, release)
	if err != nil {
		return stored, fresh, err
	}
	if tagged != nil {
		stored = tagged.stored()
		if tagged.title.level != s.title.level {
			moved := s.layOut(merge.Fresh{Lines: merge.Lines(stored.Title + stored.Body)}, release)
			stored = merge.Stored{Title: moved.Title, Body: moved.Body()}
		}
	}
	fresh, err = s.render(r, release, stored)
	return stored, fresh, err
}

// nextOutside returns the line of the first heading that is no part of a release.
func (d *document) nextOutside(title heading) int {
	outside := len(d.lines)
	for _, h := range d.headings[d.headingsBefore(title.end):] {
		switch {
		case h.role == within:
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
	ownPart = regexp.MustCompile(`(?i)^(?:changes by|changelog since|urgent upgrade|actions? required|feature gates$|dependencies$|downloads for)`)
	// commonPart matches other headings that are hardly ever seen outside a release.
	commonPart = regexp.MustCompile(`(?i)^\PL*(?:(?:new )?features|bug ?fixes|breaking changes|performance improvements|reverts|enhancements` +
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
	anchorLine     = regexp.MustCompile(`^(?:(?:<(?:a|span|div) [^>]*(?:/>|>\s*</(?:a|span|div)>)\s*)+|\([\w.-]+\)=|<details>)\s*$`)
	linkDefinition = regexp.MustCompile(`^\[[^\]]+\]:\s*\S`)
	rule           = regexp.MustCompile(`^(?:(?:[-*_] ?){3,}|<hr ?/?>)\s*$`)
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
		if !isBetween || isUnderline || merge.IsStamp(line) {
			return i + 1
		}
	}
	return start
}

// sameLines disregards line endings.
func sameLines(a, b []string) bool {
	return slices.EqualFunc(a, b, func(x, y string) bool { return strings.TrimRight(x, "\r\n") == strings.TrimRight(y, "\r\n") })
}
