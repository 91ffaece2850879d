package render

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/htmlpage"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

type htmlPage struct {
	Page
	Filters      []htmlpage.Filter
	UrgentNotes  []htmlNote
	NoteSections []htmlSection[htmlNote]
	GateGroups   []htmlSection[htmlGate]
}

type htmlSection[T any] struct {
	Title string
	Items []T
}

// facets are the values that the page's filters match an item on.
type facets struct {
	Kinds, SIGs, Areas, Gates []string
	Urgent                    bool
}

type htmlNote struct {
	changelog.Note
	Facets         facets
	Markdown       string
	Address, Owner string
	Tags           []string
}

type htmlGate struct {
	changelog.GateChange
	Facets   facets
	Link     string
	Pulls    []changelog.Note
	Segments []htmlpage.Segment
}

// HTML renders a release as one page that needs no other file, with search and filters.
func HTML(release changelog.Release, o Options) ([]byte, error) {
	o, err := o.complete()
	if err != nil {
		return nil, err
	}
	page := htmlPage{Page: NewPage(release, o), Filters: o.filters(release)}
	notes := func(entries []Entry) (items []htmlNote) {
		for _, entry := range entries {
			items = append(items, o.htmlNote(entry.Note, release.Gates))
		}
		return items
	}
	page.UrgentNotes = notes(page.Urgent)
	for _, section := range append(page.Sections, Section{Title: "Developer Notes", Entries: page.Developer}) {
		if section.Entries != nil {
			page.NoteSections = append(page.NoteSections, htmlSection[htmlNote]{Title: section.Title, Items: notes(section.Entries)})
		}
	}
	for _, section := range page.GateSections {
		group := htmlSection[htmlGate]{Title: section.Title}
		for _, entry := range section.Entries {
			group.Items = append(group.Items, o.htmlGate(entry.GateChange, page.Release))
		}
		page.GateGroups = append(page.GateGroups, group)
	}
	return htmlpage.Render("changelog.html.tmpl", page)
}

func (o Options) htmlNote(note changelog.Note, changes []changelog.GateChange) htmlNote {
	n := htmlNote{
		Note: note, Markdown: o.text(note), Address: o.pullURL(note.PR, note.URL), Owner: o.authorURL(note),
		Facets: facets{Kinds: note.Kinds, SIGs: note.SIGs, Areas: note.Areas, Urgent: note.ActionRequired},
	}
	for _, sig := range note.SIGs {
		n.Tags = append(n.Tags, "SIG "+o.spell(sig))
	}
	words := strings.FieldsFunc(note.Text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, change := range changes {
		if slices.Contains(change.PRs, note.PR) || slices.Contains(words, change.Gate) {
			n.Facets.Gates = append(n.Facets.Gates, change.Gate)
		}
	}
	return n
}

func (o Options) htmlGate(change changelog.GateChange, release changelog.Release) htmlGate {
	kind := change.Kind()
	g := htmlGate{GateChange: change, Link: o.absolute(kep.Best(change.Links)), Facets: facets{
		Gates: []string{change.Gate}, Urgent: kind == featuregates.ChangeRemoved || kind == featuregates.ChangeLocked,
	}}
	for _, pr := range change.PRs {
		g.Pulls = append(g.Pulls, changelog.Note{PR: pr, URL: o.pullURL(pr, "")})
	}
	for _, note := range release.Notes {
		if slices.Contains(change.PRs, note.PR) {
			g.Facets.Kinds, g.Facets.SIGs, g.Facets.Areas = sortedUnion(g.Facets.Kinds, note.Kinds), sortedUnion(g.Facets.SIGs, note.SIGs), sortedUnion(g.Facets.Areas, note.Areas)
		}
	}
	if gate := (featuregates.Gate{Specs: change.Life}); gate.Versioned() {
		now, _ := tagname.Minor(release.Version) // with none, the last stretch is drawn short
		if g.Segments = htmlpage.Life(gate, nil, now); change.To != nil {
			return g
		}
	} else if change.From != nil {
		g.Segments = append(g.Segments, htmlpage.NewSegment(change.From, "in "+release.Previous))
	}
	g.Segments = append(g.Segments, htmlpage.NewSegment(change.To, "in "+release.Version))
	return g
}

func (o Options) filters(release changelog.Release) []htmlpage.Filter {
	kinds, sigs, areas, gates := map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}
	add := func(to map[string]string, values []string) {
		for _, value := range values {
			to[value] = o.spell(value)
		}
	}
	for _, note := range release.Notes {
		add(kinds, note.Kinds)
		add(sigs, note.SIGs)
		add(areas, note.Areas)
	}
	for _, change := range release.Gates {
		gates[change.Gate] = change.Gate
	}
	filters := []htmlpage.Filter{{Name: "kind", Label: "Kind"}, {Name: "sig", Label: "SIG"}, {Name: "area", Label: "Area"}, {Name: "gate", Label: "Gate"}}
	for i, labels := range []map[string]string{kinds, sigs, areas, gates} {
		for _, value := range slices.Sorted(maps.Keys(labels)) {
			filters[i].Options = append(filters[i].Options, htmlpage.Option{Value: value, Label: labels[value]})
		}
	}
	return slices.DeleteFunc(filters, func(f htmlpage.Filter) bool { return f.Options == nil })
}
