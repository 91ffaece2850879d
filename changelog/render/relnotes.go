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
// pull request, or by commit where there is none. The notes of one pull request are joined.
func RelNotes(release changelog.Release, o Options) ([]byte, error) {
	o, err := o.complete()
	if err != nil {
		return nil, err
	}
	o.GroupBy = "" // so that each entry shows its scope
	out := map[string]relnote{}
	for ref, note := range joinByRef(release.Notes) {
		out[strings.TrimPrefix(ref.String(), "#")] = o.relnote(note)
	}
	return inert.JSON(out)
}

// joinByRef makes one note of all the notes of each pull request.
func joinByRef(notes []changelog.Note) map[changelog.Ref]changelog.Note {
	byRef := map[changelog.Ref]changelog.Note{}
	for _, note := range notes {
		joined, ok := byRef[note.Ref()]
		if !ok {
			byRef[note.Ref()] = note
			continue
		}
		joined.Text += "\n" + note.Text
		joined.ActionRequired = joined.ActionRequired || note.ActionRequired
		joined.Kinds = sortedUnion(joined.Kinds, note.Kinds)
		joined.SIGs = sortedUnion(joined.SIGs, note.SIGs)
		byRef[note.Ref()] = joined
	}
	return byRef
}

func (o Options) relnote(note changelog.Note) relnote {
	var links []relnoteLink
	for _, link := range note.Links {
		links = append(links, relnoteLink{Link: link, Type: linkType(link.URL)})
	}
	return relnote{
		Commit:         note.Commit,
		Text:           note.Text,
		Markdown:       o.entry(Entry{Note: note, Notes: []changelog.Note{note}}),
		Documentation:  links,
		Author:         note.Author,
		AuthorURL:      o.authorURL(note),
		URL:            o.noteURL(note),
		PR:             note.PR,
		Areas:          note.Areas,
		Kinds:          note.Kinds,
		SIGs:           note.SIGs,
		Feature:        note.Feature,
		SeveralSIGs:    len(note.SIGs) > 1,
		SeveralKinds:   len(note.Kinds) > 1,
		ActionRequired: note.ActionRequired,
		Edited:         note.Edited,
	}
}

func sortedUnion(a, b []string) []string {
	union := slices.Concat(a, b)
	slices.Sort(union)
	return slices.Compact(union)
}

func linkType(address string) string {
	_, isKEP := kep.ParseLink(address)
	switch {
	case isKEP || strings.Contains(address, "/"+kep.Kubernetes+"/"):
		return "KEP"
	case strings.Contains(address, "kubernetes.io/docs/"):
		return "official"
	}
	return "external"
}
