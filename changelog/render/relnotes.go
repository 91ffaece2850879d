package render

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type relnote struct {
	Commit         string        `json:"commit"`
	Text           string        `json:"text"`
	Markdown       string        `json:"markdown"`
	Documentation  []relnoteLink `json:"documentation,omitempty"`
	Author         string        `json:"author"`
	AuthorURL      string        `json:"author_url"`
	URL            string        `json:"pr_url"`
	PR             int           `json:"pr_number"`
	Areas          []string      `json:"areas,omitempty"`
	Kinds          []string      `json:"kinds,omitempty"`
	SIGs           []string      `json:"sigs,omitempty"`
	Feature        bool          `json:"feature,omitempty"`
	SeveralSIGs    bool          `json:"duplicate,omitempty"`
	SeveralKinds   bool          `json:"duplicate_kind,omitempty"`
	ActionRequired bool          `json:"action_required,omitempty"`
	Edited         bool          `json:"is_mapped,omitempty"`
}

type relnoteLink struct {
	changelog.Link
	Type string `json:"type"`
}

// RelNotes renders the notes as the JSON that relnotes.k8s.io reads, keyed by
// pull request. The notes of one pull request are joined.
func RelNotes(release changelog.Release, o Options) ([]byte, error) {
	o, err := o.complete()
	if err != nil {
		return nil, err
	}
	joined := map[int]changelog.Note{}
	for _, note := range release.Notes {
		if first, ok := joined[note.PR]; ok {
			first.Text, first.ActionRequired = first.Text+"\n"+note.Text, first.ActionRequired || note.ActionRequired
			first.Kinds, first.SIGs = sortedUnion(first.Kinds, note.Kinds), sortedUnion(first.SIGs, note.SIGs)
			note = first
		}
		joined[note.PR] = note
	}
	out := map[int]relnote{}
	for number, note := range joined {
		r := relnote{
			Commit: note.Commit, Text: note.Text, Markdown: o.entry(note), Author: note.Author, AuthorURL: o.authorURL(note),
			URL: o.pullURL(number, note.URL), PR: number, Areas: note.Areas, Kinds: note.Kinds, SIGs: note.SIGs, Feature: note.Feature,
			SeveralSIGs: len(note.SIGs) > 1, SeveralKinds: len(note.Kinds) > 1, ActionRequired: note.ActionRequired, Edited: note.Edited,
		}
		for _, link := range note.Links {
			r.Documentation = append(r.Documentation, relnoteLink{Link: link, Type: linkType(link.URL)})
		}
		out[number] = r
	}
	return inert.JSON(out)
}

func sortedUnion(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func linkType(address string) string {
	if _, isKEP := kep.ParseLink(address); isKEP || strings.Contains(address, "/"+kep.Kubernetes+"/") {
		return "KEP"
	} else if strings.Contains(address, "kubernetes.io/docs/") {
		return "official"
	}
	return "external"
}
