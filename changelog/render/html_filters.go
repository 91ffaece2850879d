package render

import (
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/htmlpage"
)

// facets are the values that the page's filters match an item on.
type facets struct {
	Kinds, SIGs, Areas, Scopes, Gates []string
	Urgent                            bool
}

// gateFacets gives a gate change the labels of the pull requests that made it.
func (b *htmlBuilder) gateFacets(change changelog.GateChange) facets {
	result := facets{Gates: []string{change.Gate}, Urgent: needsAction(change.Change)}
	for _, note := range b.page.Notes {
		if slices.Contains(change.PRs, note.PR) {
			result.Kinds = sortedUnion(result.Kinds, b.sectionKinds(note.Kinds))
			result.SIGs = sortedUnion(result.SIGs, note.SIGs)
			result.Areas = sortedUnion(result.Areas, note.Areas)
			result.Scopes = sortedUnion(result.Scopes, []string{note.Scope})
		}
	}
	return result
}

// kindsLike returns all the kinds that share a section with one.
func (o Options) kindsLike(kind string) []string {
	if section, found := o.sectionOf(kind); found {
		return section.Kinds
	}
	return []string{kind}
}

// sectionKinds lets the first kind of each section stand for the others, so that "bug" finds regressions too.
func (o Options) sectionKinds(kinds []string) []string {
	if len(kinds) == 0 {
		return []string{o.kindOfRest()}
	}
	var firsts []string
	for _, kind := range kinds {
		firsts = append(firsts, o.kindsLike(kind)[0])
	}
	return distinct(firsts)
}

// noKind is what the filter calls the kind of a note that has none.
const noKind = "uncategorized"

// kindOfRest returns that, unless such notes share a section with some kinds.
func (o Options) kindOfRest() string {
	for _, section := range o.Conventions.Sections {
		if section.Title == o.Conventions.Headings.Uncategorized && len(section.Kinds) > 0 {
			return section.Kinds[0]
		}
	}
	return noKind
}

// filters returns the page's drop-down lists, without those that would be empty.
func (o Options) filters(release changelog.Release) []htmlpage.Filter {
	var kinds, sigs, areas, scopes, gates []string
	for _, note := range release.Notes {
		kinds = append(kinds, o.sectionKinds(note.Kinds)...)
		sigs = append(sigs, note.SIGs...)
		areas = append(areas, note.Areas...)
		if note.Scope != "" {
			scopes = append(scopes, note.Scope)
		}
	}
	for _, change := range release.Gates {
		gates = append(gates, change.Gate)
	}
	asItIs := func(name string) htmlpage.Option { return htmlpage.Option{Value: name, Label: name} }
	spelt := func(name string) htmlpage.Option { return htmlpage.Option{Value: name, Label: o.spell(name)} }
	asSection := func(kind string) htmlpage.Option {
		if kind == noKind {
			return htmlpage.Option{Value: kind, Label: htmlpage.PlainText(o.kindTitle(""))}
		}
		return htmlpage.Option{Value: kind, Label: htmlpage.PlainText(o.kindTitle(kind)), Aliases: o.kindsLike(kind)[1:]}
	}
	filters := []htmlpage.Filter{
		{Name: "kind", Label: "Kind", Options: filterOptions(kinds, asSection)},
		{Name: "sig", Label: "SIG", Options: filterOptions(sigs, spelt)},
		{Name: "area", Label: "Area", Options: filterOptions(areas, spelt)},
		{Name: "scope", Label: "Scope", Options: filterOptions(scopes, asItIs)},
		{Name: "gate", Label: "Gate", Options: filterOptions(gates, asItIs)},
	}
	return slices.DeleteFunc(filters, func(f htmlpage.Filter) bool { return f.Options == nil })
}

// filterOptions returns one option for each distinct value. It sorts values in place.
func filterOptions(values []string, optionOf func(string) htmlpage.Option) []htmlpage.Option {
	slices.Sort(values)
	var options []htmlpage.Option
	for _, value := range slices.Compact(values) {
		options = append(options, optionOf(value))
	}
	return options
}
