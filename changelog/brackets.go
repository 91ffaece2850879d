package changelog

import (
	"strings"

	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/titles"
)

// part is a note of a block, with the meanings of the kinds in brackets before it.
type part struct {
	text     string
	meanings []string
}

// partsOf splits a block whose first line starts with a kind in brackets, such as "[BUGFIX]".
// Each such line starts a note, and any other goes on with the one before it.
func (c Conventions) partsOf(block string) []part {
	var parts []part
	for line := range strings.Lines(block) {
		meanings, text := titles.CutBrackets(strings.TrimLeft(line, "*- "), c.Brackets)
		switch {
		case meanings != nil:
			parts = append(parts, part{text: text, meanings: meanings})
		case parts == nil:
			return []part{{text: block}}
		default:
			parts[len(parts)-1].text += line
		}
	}
	for i := range parts {
		parts[i].text = body.Tidy(parts[i].text)
	}
	return parts
}
