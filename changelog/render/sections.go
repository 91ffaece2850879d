package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// sectionsBy groups entries by one level of [Options.GroupBy].
func (o Options) sectionsBy(level string, entries []Entry) []Section {
	switch level {
	case "sig":
		return o.sections(entries, nil, func(e Entry) []string { return o.spellAll("SIG ", e.SIGs) })
	case "area":
		return o.sections(entries, nil, func(e Entry) []string { return o.spellAll("", e.Areas) })
	case "scope":
		return o.sections(entries, nil, func(e Entry) []string {
			return []string{cmp.Or(inert.Plain(e.Scope), o.Conventions.Headings.Uncategorized)}
		})
	}
	var order []string
	for _, section := range o.Conventions.Sections {
		order = append(order, section.Title)
	}
	return o.sections(entries, order, func(e Entry) []string { return []string{o.kindTitle(e.Kind)} })
}

// sectionOf returns the configured section that lists a kind.
func (o Options) sectionOf(kind string) (changelog.Section, bool) {
	for _, section := range o.Conventions.Sections {
		if slices.Contains(section.Kinds, kind) {
			return section, true
		}
	}
	return changelog.Section{}, false
}

func (o Options) kindTitle(kind string) string {
	if section, found := o.sectionOf(kind); found {
		return section.Title
	}
	if kind == "" {
		return o.Conventions.Headings.Uncategorized
	}
	return o.title(kind)
}

// sections lists each entry under each of its titles. The titles in order come
// first, then the others alphabetically, then Uncategorized.
func (o Options) sections(entries []Entry, order []string, titlesOf func(Entry) []string) []Section {
	uncategorized := o.Conventions.Headings.Uncategorized
	byTitle := map[string][]Entry{}
	for _, entry := range entries {
		titles := titlesOf(entry)
		if len(titles) == 0 {
			titles = []string{uncategorized}
		}
		for _, title := range titles {
			byTitle[title] = append(byTitle[title], entry)
		}
	}
	others := slices.Sorted(maps.Keys(byTitle))
	others = slices.DeleteFunc(others, func(title string) bool { return title == uncategorized })
	var sections []Section
	for _, title := range slices.Concat(order, others, []string{uncategorized}) {
		if entries := byTitle[title]; entries != nil {
			sections = append(sections, Section{Title: title, Entries: entries})
			delete(byTitle, title) // a title in order comes round again in others
		}
	}
	return sections
}
