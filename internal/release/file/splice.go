package file

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// splice replaces lines[from:to].
type splice struct {
	from, to int
	lines    []string
}

// rewrite applies some updates, which are in the file's order, and reads the result again to check it.
func (d *document) rewrite(updates []update) (*document, error) {
	var splices []splice
	for i, u := range updates {
		isAfterNew := i > 0 && updates[i-1].section.isNew && updates[i-1].section.end == u.section.end
		splices = append(splices, u.section.replaceWith(u.merged.Title+u.merged.Text, isAfterNew))
	}
	result := parse(d.apply(splices...))
	shift := 0
	for i, s := range splices {
		shift += len(s.lines) - (s.to - s.from)
		// The next run must find the release, and must not take the one below it for a part of it.
		written := result.find(updates[i].Release, updates[i].release)
		if written == nil {
			return nil, fmt.Errorf("%s belongs at line %d, but a comment or front matter that is still open there would hide it; close that first", updates[i].Name, s.from+1)
		}
		below, _ := slices.BinarySearchFunc(d.releases, s.to, heading.compareLine)
		if below < len(d.releases) && d.releases[below].line+shift < written.end {
			return nil, fmt.Errorf("line %d would become a part of %s; write its heading like those of the other releases", d.releases[below].line+1, updates[i].Name)
		}
	}
	return result, nil
}

// replaceWith sets a new section apart with blank lines. isAfterNew says that another goes in right above it.
func (s *section) replaceWith(text string, isAfterNew bool) splice {
	if s.title.line == s.end {
		text = s.above + text
	}
	isAtEnd := s.end == len(s.file.lines)
	hasGapAbove := s.file.isBlank(s.end - 1)
	if isAfterNew {
		hasGapAbove = !isAtEnd
	}
	if s.isNew && !hasGapAbove {
		text = "\n" + text
	}
	if s.isNew && !isAtEnd {
		text += "\n"
	}
	return splice{from: s.title.line, to: s.end, lines: slices.Collect(strings.Lines(text))}
}

// apply returns the file's text after some splices, which are in its order.
func (d *document) apply(splices ...splice) []byte {
	newline := string(textfile.EndLinesLike([]byte(d.text(0, len(d.lines))), []byte("\n")))
	var out []byte
	done := 0
	for _, s := range splices {
		if sameLines(d.lines[s.from:s.to], s.lines) {
			continue // its line endings stay too
		}
		out = append(out, d.text(done, s.from)...)
		if len(out) > 0 && out[len(out)-1] != '\n' {
			out = append(out, newline...)
		}
		text := strings.TrimSuffix(strings.Join(s.lines, ""), "\n") + "\n"
		out = append(out, textfile.EndLinesLike([]byte(newline), []byte(text))...)
		done = s.to
	}
	return append(out, d.text(done, len(d.lines))...)
}
