package render

import (
	"cmp"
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
	People       []htmlPerson
}

type htmlSection[T any] struct {
	Title string
	Items []T
}

// facets are the values that the page's filters match an item on.
type facets struct {
	Kinds, SIGs, Areas, Scopes, Gates []string
	Urgent                            bool
}

type htmlNote struct {
	changelog.Note
	Facets   facets
	Markdown string
	// Credits are the pull requests or commits, and then their authors.
	Credits []htmlLink
	Tags    []string
}

// htmlLink has no address if that is not known.
type htmlLink struct{ Label, URL string }

type htmlPerson struct {
	htmlLink
	First bool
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
	page := NewPage(release, o)
	return htmlpage.Render("changelog.html.tmpl", htmlPage{
		Page:         page,
		Filters:      o.filters(release),
		UrgentNotes:  o.htmlNotes(page.Urgent, release.Gates),
		NoteSections: o.htmlNoteSections(page),
		GateGroups:   o.htmlGateGroups(page),
		People:       o.htmlPeople(release.Contributors),
	})
}

func (o Options) htmlPeople(contributors []changelog.Contributor) []htmlPerson {
	var people []htmlPerson
	for _, c := range contributors {
		profile := htmlLink{Label: "@" + c.Login, URL: o.authorURL(changelog.Note{Author: c.Login})}
		people = append(people, htmlPerson{htmlLink: profile, First: c.First})
	}
	return people
}

func (o Options) htmlNoteSections(page Page) []htmlSection[htmlNote] {
	developer := Section{Title: "Developer Notes", Entries: page.Developer}
	var sections []htmlSection[htmlNote]
	for _, section := range slices.Concat(page.Sections, []Section{developer}) {
		if section.Entries == nil {
			continue
		}
		notes := o.htmlNotes(section.Entries, page.Gates)
		sections = append(sections, htmlSection[htmlNote]{Title: section.Title, Items: notes})
	}
	return sections
}

func (o Options) htmlNotes(entries []Entry, changes []changelog.GateChange) []htmlNote {
	var notes []htmlNote
	for _, entry := range entries {
		notes = append(notes, o.htmlNote(entry, changes))
	}
	return notes
}

func (o Options) htmlNote(entry Entry, changes []changelog.GateChange) htmlNote {
	note := entry.Note
	var refs, authors []htmlLink
	var gates []string
	for _, n := range entry.Notes {
		refs = append(refs, htmlLink{Label: n.Ref().String(), URL: o.noteURL(n)})
		if n.Author != "" {
			authors = append(authors, htmlLink{Label: "@" + n.Author, URL: o.authorURL(n)})
		}
		gates = append(gates, relatedGates(n, changes)...)
	}
	var tags []string
	for _, sig := range note.SIGs {
		tags = append(tags, "SIG "+o.spell(sig))
	}
	return htmlNote{
		Note:     note,
		Markdown: o.scope(note) + o.text(note),
		Credits:  distinct(slices.Concat(refs, authors)),
		Tags:     tags,
		Facets: facets{
			Kinds:  note.Kinds,
			SIGs:   note.SIGs,
			Areas:  note.Areas,
			Scopes: []string{note.Scope},
			Gates:  distinct(gates),
			Urgent: note.ActionRequired,
		},
	}
}

// relatedGates returns the changed gates that a note names or that its pull request changed.
func relatedGates(note changelog.Note, changes []changelog.GateChange) []string {
	words := strings.FieldsFunc(note.Text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	var gates []string
	for _, change := range changes {
		if slices.Contains(change.PRs, note.PR) || slices.Contains(words, change.Gate) {
			gates = append(gates, change.Gate)
		}
	}
	return gates
}

func (o Options) htmlGateGroups(page Page) []htmlSection[htmlGate] {
	var groups []htmlSection[htmlGate]
	for _, section := range page.GateSections {
		group := htmlSection[htmlGate]{Title: section.Title}
		for _, entry := range section.Entries {
			group.Items = append(group.Items, o.htmlGate(entry.GateChange, page.Release))
		}
		groups = append(groups, group)
	}
	return groups
}

func (o Options) htmlGate(change changelog.GateChange, release changelog.Release) htmlGate {
	var pulls []changelog.Note
	for _, pr := range change.PRs {
		pulls = append(pulls, changelog.Note{PR: pr, URL: o.pullURL(pr, "")})
	}
	return htmlGate{
		GateChange: change,
		Facets:     gateFacets(change, release.Notes),
		Link:       o.absolute(kep.Best(change.Links)),
		Pulls:      pulls,
		Segments:   lifeSegments(change, release),
	}
}

// gateFacets gives a gate change the labels of the pull requests that made it.
func gateFacets(change changelog.GateChange, notes []changelog.Note) facets {
	kind := change.Kind()
	result := facets{
		Gates:  []string{change.Gate},
		Urgent: kind == featuregates.ChangeRemoved || kind == featuregates.ChangeLocked,
	}
	for _, note := range notes {
		if slices.Contains(change.PRs, note.PR) {
			result.Kinds = sortedUnion(result.Kinds, note.Kinds)
			result.SIGs = sortedUnion(result.SIGs, note.SIGs)
			result.Areas = sortedUnion(result.Areas, note.Areas)
		}
	}
	return result
}

// lifeSegments returns the bar that shows a gate's life. If the gate's entries
// have no versions, the bar shows only its state before and after the release.
func lifeSegments(change changelog.GateChange, release changelog.Release) []htmlpage.Segment {
	after := htmlpage.NewSegment(change.To, "in "+release.Version)
	gate := featuregates.Gate{Specs: change.Life}
	if !gate.Versioned() {
		if change.From == nil {
			return []htmlpage.Segment{after}
		}
		before := htmlpage.NewSegment(change.From, "in "+release.Previous)
		return []htmlpage.Segment{before, after}
	}
	// If the release's name holds no version, the last segment is only drawn shorter.
	named, _ := tagname.ParseLine(release.Version)
	segments := htmlpage.Life(gate, nil, cmp.Or(release.GateVersion, named.Literally()))
	if change.To == nil {
		segments = append(segments, after) // the entries do not record the removal
	}
	return segments
}

// filters returns the page's drop-down lists, without those that would be empty.
func (o Options) filters(release changelog.Release) []htmlpage.Filter {
	var kinds, sigs, areas, scopes, gates []string
	for _, note := range release.Notes {
		kinds = append(kinds, note.Kinds...)
		sigs = append(sigs, note.SIGs...)
		areas = append(areas, note.Areas...)
		if note.Scope != "" {
			scopes = append(scopes, note.Scope)
		}
	}
	for _, change := range release.Gates {
		gates = append(gates, change.Gate)
	}
	asItIs := func(name string) string { return name }
	filters := []htmlpage.Filter{
		{Name: "kind", Label: "Kind", Options: filterOptions(kinds, o.spell)},
		{Name: "sig", Label: "SIG", Options: filterOptions(sigs, o.spell)},
		{Name: "area", Label: "Area", Options: filterOptions(areas, o.spell)},
		{Name: "scope", Label: "Scope", Options: filterOptions(scopes, asItIs)},
		{Name: "gate", Label: "Gate", Options: filterOptions(gates, asItIs)},
	}
	return slices.DeleteFunc(filters, func(f htmlpage.Filter) bool { return f.Options == nil })
}

// filterOptions returns one option for each distinct value. It sorts values in place.
func filterOptions(values []string, labelOf func(string) string) []htmlpage.Option {
	slices.Sort(values)
	var options []htmlpage.Option
	for _, value := range slices.Compact(values) {
		options = append(options, htmlpage.Option{Value: value, Label: labelOf(value)})
	}
	return options
}
