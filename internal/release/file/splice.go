package file

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/lazyregexp"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// splice puts new lines in the place of lines[from:to].
type splice struct {
	from, to int
	lines    []string
}

func (d *document) add(r Release, release name, mode Mode) splice {
	at, level := d.place(release)
	fresh := d.layOut(r.Markdown, release, level)
	lines := slices.Concat(fresh.title, fresh.body)
	if mode != Compare {
		lines = append(lines, fresh.stamp()...)
	}
	if !d.isBlank(at - 1) {
		lines = slices.Insert(lines, 0, "\n")
	}
	if at < len(d.lines) {
		lines = append(lines, "\n")
	}
	return splice{from: at, to: at, lines: lines}
}

var dateRemark = lazyregexp.New(` \(\d{4}-\d\d-\d\d\)$`)

func (s *Section) rewrite(mode Mode) splice {
	fresh := s.fresh
	if strings.TrimSuffix(s.title.text, dateRemark.FindString(s.title.text)) == fresh.titleText {
		fresh.titleText = s.title.text // the date that a whole changelog gave it stays
	}
	oldBody := s.file.lines[s.title.end:s.end]
	change := splice{from: s.title.end, to: s.end, lines: fresh.body}
	// A title that a person wrote may hold a date or a link.
	if s.title.isMissing() || s.written.has(titleBlock(s.title.text)) && s.title.text != fresh.titleText {
		change.from = s.title.line
		change.lines = slices.Concat(fresh.title, fresh.body)
	}
	switch {
	case !s.HasStamp() && sameLines(s.file.lines[change.from:change.to], change.lines):
		// A stamp alone is not worth a change to the file.
	case mode != Compare:
		change.lines = slices.Concat(change.lines, fresh.stamp())
	case slices.ContainsFunc(oldBody, isStamp):
		change.lines = slices.Concat(change.lines, []string{"\n", oldBody[slices.IndexFunc(oldBody, isStamp)]})
	}
	return change
}

func (s splice) apply(d *document) []byte {
	whole := []byte(d.text(0, len(d.lines)))
	if sameLines(d.lines[s.from:s.to], s.lines) {
		return whole // its line endings stay too
	}
	before := d.text(0, s.from)
	text := strings.Join(s.lines, "")
	if before != "" && !strings.HasSuffix(before, "\n") {
		text = "\n" + text
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return slices.Concat([]byte(before), textfile.EndLinesLike(whole, []byte(text)), []byte(d.text(s.to, len(d.lines))))
}

// check reads the result again. The next run must find the release, and must
// not take another release for a part of it.
func (s splice) check(before, after *document, r Release, release name) error {
	section := after.find(r, release)
	if section == nil {
		return errors.New("the release would be hidden where it belongs; close the comment or the front matter that is open there")
	}
	shift := len(after.lines) - len(before.lines)
	for _, h := range before.releases() {
		if h.line >= s.to && h.line+shift < section.end {
			return fmt.Errorf("line %d would become a part of %s; write its heading like those of the other releases", h.line+1, r.Name)
		}
	}
	return nil
}
