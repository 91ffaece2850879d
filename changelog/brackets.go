package changelog

import (
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/titles"
)

// part is a note of a block, with the meanings of the kinds in brackets before it.
type part struct {
	text     string
	meanings []string
}

var bullet = regexp.MustCompile(`^ ?[*-] +`)

// partsOf splits a block at each line that starts with a kind in brackets, such as "[BUGFIX]".
func (c Conventions) partsOf(block string) []part {
	var parts []part
	for line := range strings.Lines(block) {
		meanings, text := titles.CutBrackets(bullet.ReplaceAllString(line, ""), c.Brackets)
		switch {
		case meanings != nil:
			parts = append(parts, part{text: text, meanings: meanings})
		case parts == nil:
			parts = []part{{text: line}}
		default:
			parts[len(parts)-1].text += line
		}
	}
	if len(parts) == 1 && parts[0].meanings == nil {
		return parts
	}
	for i := range parts {
		parts[i].text = body.Tidy(parts[i].text)
	}
	return parts
}
