package changelog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/notes/body"
)

// HasBlock reports whether a pull request has a block for its note, even an
// empty one, or the label that says that it needs none.
func (c Conventions) HasBlock(pr PullRequest) bool {
	return pr.hasLabel(c.Labels.None) || c.describe(pr).Tag != ""
}

// Answers reports whether a pull request has a note in a block, or says that it needs none.
func (c Conventions) Answers(pr PullRequest) bool {
	description := c.describe(pr)
	return pr.hasLabel(c.Labels.None) || len(description.Notes) > 0 || description.SaysNone
}

func (c Conventions) readBlocks(r *reading, description body.Body) {
	switch {
	case len(description.Notes) > 0:
		c.addBlocks(r, description.Notes)
		r.settle()
	case description.SaysNone:
		r.omit(ReasonNone, "its note says NONE")
	case description.Placeholder != "":
		r.omit(ReasonNoNote, fmt.Sprintf("its note is only the placeholder %q", description.Placeholder))
	default:
		r.omit(ReasonNoNote, "it has no release-note block, or an empty one")
	}
}

func (c Conventions) addBlocks(r *reading, blocks []body.Note) {
	blank := r.blank
	// A bot labels the whole pull request when one note says "action required".
	// In that case the label must not make the other notes urgent.
	if slices.ContainsFunc(body.Texts(blocks), saysActionRequired) {
		blank.ActionRequired = false
	}
	for _, block := range blocks {
		for _, part := range c.partsOf(block.Text) {
			meanings := append([]string{cmp.Or(c.category(block.Kind), block.Meaning)}, part.meanings...)
			if part.text == "" || body.IsNone(part.text) || slices.Contains(meanings, None) {
				continue
			}
			note := blank.withText(part.text)
			for _, word := range meanings {
				note, _ = note.meaning(word)
			}
			note.Developer = block.ForDevelopers
			note.Author = cmp.Or(block.Author, note.Author)
			r.add(note)
		}
	}
}

func (r *reading) addDeveloperNotes(texts []string) {
	for _, text := range texts {
		note := r.blank
		note.Text = text
		note.Developer = true
		note.ActionRequired = false
		r.add(note)
	}
}

func saysActionRequired(text string) bool {
	required, _ := body.Urgency(text)
	return required
}
