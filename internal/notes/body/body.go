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
	// Notes are the blocks that hold a note, and DeveloperNotes those of a tag that is only for developers.
	Notes, DeveloperNotes []Note
	// Tag is that of the first block for a note, even an empty one: "release-note" or "bugfix user".
	Tag string
	// SaysNone is set if a block says that there is no note.
	SaysNone bool
	// Placeholder is a block's text, such as "TBD", that stands for a note to come.
	Placeholder string
	docs        []string
}

// Note is the text of a block, tidied, and what its fence says of it.
type Note struct {
	Text string
	// Kind is the "bug" of "release-note:bug", as it is written. Meaning is what the project's fences make of the tag.
	Kind, Meaning string
	// ForDevelopers is set by the audience of "bugfix developer", and Author by a login after it.
	ForDevelopers bool
	Author        string
}

// Parse reads a description.
func Parse(description string, fences Fences) Body {
	body := Body{Text: Text(description)}
	for _, block := range fences.blocks(strings.Split(body.Text, "\n")) {
		body.add(block)
	}
	return body
}

// Text returns a description without its HTML comments.
func Text(description string) string { return withoutComments(normalize(description)) }

// normalize gives text LF line endings, and drops byte order marks and control characters.
func normalize(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	text = strings.ReplaceAll(text, "\ufeff", "")
	return inert.Printable(text)
}

func (b *Body) add(found block) {
	note := found.Note
	note.Text = Tidy(found.text)
	if found.role == docsRole {
		b.docs = append(b.docs, found.text)
		return
	}
	isForUsers := found.role != developerRole
	if isForUsers && b.Tag == "" {
		b.Tag = found.tag
	}
	switch {
	case IsNone(note.Text) || note.Kind == "none":
		b.SaysNone = b.SaysNone || isForUsers
	case note.Text == "":
	case isPlaceholder(note.Text):
		b.Placeholder = note.Text
	case isForUsers:
		b.Notes = append(b.Notes, note)
	default:
		b.DeveloperNotes = append(b.DeveloperNotes, note)
	}
}

// Texts returns the text of each note.
func Texts(notes []Note) []string {
	var texts []string
	for _, note := range notes {
		texts = append(texts, note.Text)
	}
	return texts
}
