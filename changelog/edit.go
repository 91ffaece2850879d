package changelog

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/label"
)

// Edit is a release team's change to one pull request's note. A nil field
// leaves that part as it is.
type Edit struct {
	PR int
	// Commit, or the start of its ID, picks the pull request if PR is zero.
	Commit         string
	Text, Author   *string
	Kinds          *[]string
	SIGs           *[]string
	Areas          *[]string
	Links          *[]Link
	Feature        *bool
	ActionRequired *bool
	// DoNotPublish, if true, suppresses the note. If false, it publishes Text
	// even where the pull request says NONE.
	DoNotPublish *bool
	CVE          *CVE
}

// CVE is a vulnerability that a release fixes.
type CVE struct {
	ID          string  `json:"id"`
	Title       string  `json:"title"`
	Description string  `json:"description"`
	Issue       string  `json:"issue,omitempty"`
	Vector      string  `json:"vector,omitempty"`
	Score       float64 `json:"score,omitempty"`
	Rating      string  `json:"rating,omitempty"`
	// Calculator is a page that explains Vector.
	Calculator string `json:"calculator,omitempty"`
	// PRs are the pull requests that fix it, besides that of its edit.
	PRs []int `json:"prs,omitempty"`
}

func (e Edit) apply(r reading) reading {
	if e.DoNotPublish != nil && *e.DoNotPublish {
		r.omit(ReasonSuppressed, "an edit says not to publish it")
		return r
	}
	r.notes = slices.Clone(r.notes)
	if e.Text != nil && strings.TrimSpace(*e.Text) != "" && (len(r.notes) > 0 || r.reason == ReasonNoNote || e.DoNotPublish != nil) {
		text := body.Tidy(strings.ReplaceAll(*e.Text, "\r\n", "\n"))
		if body.IsNone(text) {
			r.omit(ReasonSuppressed, "an edit changes its note to NONE")
			return r
		}
		note := r.blank
		for _, replaced := range r.notes {
			note.ActionRequired = note.ActionRequired || replaced.ActionRequired
		}
		developer := slices.DeleteFunc(r.notes, func(n Note) bool { return !n.Developer })
		r.notes = append([]Note{note.withText(text)}, developer...)
	}
	r.blank = e.applyFields(r.blank)
	for i, note := range r.notes {
		r.notes[i] = e.applyFields(note)
	}
	return r
}

func (e Edit) applyFields(note Note) Note {
	note.Edited = true
	if e.Kinds != nil {
		note.Kinds = *e.Kinds
		note.Feature = slices.Contains(note.Kinds, "feature")
	}
	if e.SIGs != nil {
		note.SIGs = *e.SIGs
	}
	if e.Areas != nil {
		note.Areas = *e.Areas
	}
	if e.Links != nil {
		note.Links = append([]Link{}, *e.Links...)
	}
	if e.Author != nil && *e.Author != "" {
		note.Author = strings.TrimPrefix(*e.Author, "@")
	}
	if e.Feature != nil {
		note.Feature = *e.Feature
	}
	if e.ActionRequired != nil {
		note.ActionRequired = *e.ActionRequired
	}
	return note
}

// withBareLabels turns a label such as "Kind/Bug" into "bug".
func (e Edit) withBareLabels(names Labels) Edit {
	bare := func(labels *[]string, prefix string) *[]string {
		if labels == nil {
			return nil
		}
		return new(label.Typed(*labels, prefix))
	}
	e.Kinds = bare(e.Kinds, names.Kind)
	e.SIGs = bare(e.SIGs, names.SIG)
	e.Areas = bare(e.Areas, names.Area)
	return e
}

// vulnerabilities returns, by ID, the CVE records of the merged pull requests.
func vulnerabilities(edits []Edit, merges []Merge) []CVE {
	cves := []CVE{}
	for _, edit := range edits {
		if edit.CVE == nil || slices.ContainsFunc(cves, func(c CVE) bool { return c.ID == edit.CVE.ID }) {
			continue
		}
		fixes := func(number int) bool { return number == edit.PR || slices.Contains(edit.CVE.PRs, number) }
		if slices.ContainsFunc(merges, func(m Merge) bool { return fixes(m.Number) || slices.ContainsFunc(m.BackportOf(), fixes) }) {
			cves = append(cves, *edit.CVE)
		}
	}
	slices.SortFunc(cves, func(a, b CVE) int { return strings.Compare(a.ID, b.ID) })
	return cves
}
