package file

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// splice puts new lines in the place of lines[from:to].
type splice struct {
	from, to int
	lines    []string
}

func (s *section) replaceWith(text string) splice {
	if s.title.line == s.end {
		text = s.above + text
	}
	if s.isNew && !s.file.isBlank(s.end-1) {
		text = "\n" + text
	}
	if s.isNew && s.end < len(s.file.lines) {
		text += "\n"
	}
	return splice{from: s.title.line, to: s.end, lines: slices.Collect(strings.Lines(text))}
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
