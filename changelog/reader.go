package changelog

import (
	"slices"

	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// reading is what one pull request adds to a release: notes, or the reason why it has none.
type reading struct {
	// blank is a note with every field except its text. New notes start as copies of it.
	blank Note
	notes []Note
	// reason and detail say why there are no notes. They mean nothing while there are some.
	reason Reason
	detail string
}

// omit drops every note, and records why.
func (r *reading) omit(reason Reason, detail string) {
	r.notes = nil
	r.reason = reason
	r.detail = detail
}

// add appends a note, unless it repeats a recent one, as a block that was pasted twice does.
func (r *reading) add(note Note) {
	const lookBack = 50 // keeps a body with thousands of blocks from taking quadratic time
	recent := r.notes[max(0, len(r.notes)-lookBack):]
	if !slices.ContainsFunc(recent, func(n Note) bool { return n.Text == note.Text }) {
		r.notes = append(r.notes, note)
	}
}

// reader reads pull requests together with their originals and their edits.
// Its maps are keyed by the number of the pull request.
type reader struct {
	Conventions
	pulls map[int]PullRequest
	edits map[int][]Edit
	done  map[int]reading
}

func newReader(in Input, edits []Edit, conventions Conventions) *reader {
	pulls := map[int]PullRequest{}
	for _, pr := range in.Originals {
		pulls[pr.Number] = pr
	}
	for _, merge := range in.Merges {
		pulls[merge.Number] = merge.PullRequest
	}
	return &reader{
		Conventions: conventions,
		pulls:       pulls,
		edits:       editsByPR(edits, conventions.Labels),
		done:        map[int]reading{},
	}
}

func (rd *reader) readAll(merges []Merge) []reading {
	readings := make([]reading, len(merges))
	for i, merge := range merges {
		readings[i] = rd.resolve(merge.PullRequest)
	}
	return readings
}

// resolve reads a pull request, adds what it inherits as a backport, and applies its edits.
func (rd *reader) resolve(pr PullRequest) reading {
	if r, ok := rd.done[pr.Number]; ok {
		return r
	}
	r := rd.read(pr)
	// Storing it early ends the recursion when two backports name each other.
	rd.done[pr.Number] = r
	if originals := pr.BackportOf(); originals != nil {
		r = rd.inherit(pr, r, originals)
	}
	for _, edit := range rd.edits[pr.Number] {
		r = edit.apply(r)
	}
	rd.done[pr.Number] = r
	return r
}

// read returns what a pull request's own description and labels say.
func (c Conventions) read(pr PullRequest) reading {
	description := body.Parse(pr.Body)
	r := reading{blank: c.blankNote(pr, description)}
	switch {
	case pr.hasLabel(c.Labels.None):
		r.omit(ReasonNone, "it has the label "+c.Labels.None)
	case len(description.Notes) == 0 && description.SaysNone:
		r.omit(ReasonNone, "its note says NONE")
	case len(description.Notes) == 0:
		r.omit(ReasonNoNote, "it has no release-note block, or an empty one")
	default:
		r.addNotes(description.Notes)
	}
	if c.DeveloperNotes {
		r.addDeveloperNotes(description.DeveloperNotes)
	}
	return r
}

func (c Conventions) blankNote(pr PullRequest, description body.Body) Note {
	note := Note{
		PR:             pr.Number,
		Author:         pr.Author,
		URL:            pr.URL,
		Kinds:          description.Labels(pr.Labels, "kind", c.Labels.Kind),
		SIGs:           description.Labels(pr.Labels, "sig", c.Labels.SIG),
		Areas:          description.Labels(pr.Labels, "area", c.Labels.Area),
		ActionRequired: pr.hasLabel(c.Labels.ActionRequired),
		Links:          []Link{},
	}
	if !inert.IsSafeURL(note.URL) {
		note.URL = ""
	}
	note.Feature = slices.Contains(note.Kinds, "feature")
	for _, link := range description.Links() {
		note.Links = append(note.Links, Link(link))
	}
	return note
}

func (r *reading) addNotes(texts []string) {
	blank := r.blank
	// A bot labels the whole pull request when one note says "action required".
	// In that case the label must not make the other notes urgent.
	if slices.ContainsFunc(texts, saysActionRequired) {
		blank.ActionRequired = false
	}
	for _, text := range texts {
		r.add(blank.withText(text))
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

// withText sets the text of a note. If the text says whether action is
// required, that overrules the label.
func (n Note) withText(text string) Note {
	n.Text = text
	required, denied := body.Urgency(text)
	switch {
	case required:
		n.ActionRequired = true
		n.Text = body.CutUrgency(text)
	case denied:
		n.ActionRequired = false
	}
	return n
}
