// Package body reads what a pull request's description says. It is not a
// Markdown parser: real bodies leave fences open, and their notes still count.
package body

import (
	"strings"

	"github.com/gatelog/gatelog/internal/text/inert"
)

// MaxSize is the longest body that gatelog accepts, four times what GitHub does.
const MaxSize = 1 << 20

// Body is a description without its HTML comments.
type Body struct {
	// Text has LF line endings and no control characters.
	Text string
	// Notes and DeveloperNotes are the blocks that hold a note, tidied.
	Notes, DeveloperNotes []string
	// SaysNone is set if a release-note block says that there is no note.
	SaysNone bool
	docs     []string
}

// Parse reads a description.
func Parse(description string) Body {
	body := Body{Text: withoutComments(normalize(description))}
	for _, block := range blocks(strings.Split(body.Text, "\n")) {
		body.add(block)
	}
	return body
}

// normalize gives text LF line endings, and drops byte order marks and control characters.
func normalize(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	text = strings.ReplaceAll(text, "\ufeff", "")
	return inert.Printable(text)
}

func (b *Body) add(found block) {
	note := Tidy(found.text)
	if note == "" {
		return
	}
	forDevelopers := strings.HasPrefix(found.tag, "dev-")
	switch {
	case found.tag == "docs":
		b.docs = append(b.docs, found.text)
	case IsNone(note):
		if !forDevelopers {
			b.SaysNone = true
		}
	case forDevelopers:
		b.DeveloperNotes = append(b.DeveloperNotes, note)
	default:
		b.Notes = append(b.Notes, note)
	}
}
