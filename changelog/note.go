package changelog

import (
	"slices"

	"github.com/gatelog/gatelog/internal/notes/body"
)

// Note is one entry of a changelog.
type Note struct {
	PR int `json:"pr"`
	// Text is Markdown as its author or editor wrote it. It is not escaped.
	Text   string `json:"text"`
	Author string `json:"author"`
	// Kind is the one of Kinds that chooses the note's section.
	Kind           string   `json:"kind"`
	Kinds          []string `json:"kinds"`
	SIGs           []string `json:"sigs"`
	Areas          []string `json:"areas"`
	ActionRequired bool     `json:"actionRequired"`
	Links          []Link   `json:"links"`
	URL            string   `json:"url,omitempty"`
	Commit         string   `json:"commit,omitempty"`
	// Feature is set for kind "feature", unless an edit says otherwise.
	Feature bool `json:"feature,omitempty"`
	// Developer is set for a note from a dev-release-note block.
	Developer bool `json:"developer,omitempty"`
	Edited    bool `json:"edited,omitempty"`
	// BackportOf lists the pull requests that the change first landed in.
	BackportOf []int `json:"backportOf,omitempty"`
	// ShippedIn is an earlier patch release that carried the change.
	ShippedIn string `json:"shippedIn,omitempty"`
}

// Link is documentation for a note.
type Link struct {
	Description string `json:"description,omitempty"`
	URL         string `json:"url"`
}

// reading is one pull request on its way into a release.
type reading struct {
	// blank has every field of a note except its text.
	blank Note
	notes []Note
	// reason says why there are no notes.
	reason Reason
	detail string
}

func (r *reading) omit(reason Reason, detail string) {
	r.notes, r.reason, r.detail = nil, reason, detail
}

func (c Conventions) read(pr PullRequest) reading {
	description := body.Parse(pr.Body)
	r := reading{blank: Note{
		PR: pr.Number, Author: pr.Author, URL: pr.URL, Links: []Link{},
		Kinds:          description.Labels(pr.Labels, "kind", c.Labels.Kind),
		SIGs:           description.Labels(pr.Labels, "sig", c.Labels.SIG),
		Areas:          description.Labels(pr.Labels, "area", c.Labels.Area),
		ActionRequired: pr.hasLabel(c.Labels.ActionRequired),
	}}
	r.blank.Feature = slices.Contains(r.blank.Kinds, "feature")
	for _, link := range description.Links() {
		r.blank.Links = append(r.blank.Links, Link(link))
	}
	switch {
	case pr.hasLabel(c.Labels.None):
		r.omit(ReasonNone, "it has the label "+c.Labels.None)
	case len(description.Notes) == 0 && description.SaysNone:
		r.omit(ReasonNone, "its note says NONE")
	case len(description.Notes) == 0:
		r.omit(ReasonNoNote, "it has no release-note block, or an empty one")
	default:
		// A bot adds the label for the words, so it says nothing of a second note that lacks them.
		explained := slices.ContainsFunc(description.Notes, func(text string) bool { required, _ := body.Urgency(text); return required })
		for _, text := range description.Notes {
			note := r.blank
			note.ActionRequired = note.ActionRequired && !explained
			r.add(note.withText(text))
		}
	}
	for _, text := range description.DeveloperNotes {
		if note := r.blank; c.DeveloperNotes {
			note.Text, note.Developer, note.ActionRequired = text, true, false
			r.add(note)
		}
	}
	return r
}

// add skips a block that was pasted twice.
func (r *reading) add(note Note) {
	const nearby = 50
	if !slices.ContainsFunc(r.notes[max(0, len(r.notes)-nearby):], func(n Note) bool { return n.Text == note.Text }) {
		r.notes = append(r.notes, note)
	}
}

// withText lets the words of the note overrule the label on its urgency.
func (n Note) withText(text string) Note {
	required, denied := body.Urgency(text)
	n.Text, n.ActionRequired = text, required || n.ActionRequired && !denied
	if required {
		n.Text = body.CutUrgency(text)
	}
	return n
}
