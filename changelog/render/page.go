// Package render writes a release as Markdown, HTML or JSON.
package render

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// Page is what a template is given.
type Page struct {
	changelog.Release
	Headings changelog.Headings
	// GroupedBy is "Kind", "SIG" or "Area".
	GroupedBy    string
	Urgent       []Entry
	GateSections []GateSection
	Sections     []Section
	Developer    []Entry
}

// Section is the notes under one heading.
type Section struct {
	Title   string
	Entries []Entry
}

// Entry is a note, ready to print.
type Entry struct {
	changelog.Note
	// Markdown is the escaped text and its credit, indented to follow "- ".
	Markdown string
}

// NewPage sorts a release's notes and gate changes into sections. It cannot
// refuse wrong options, so call [Options.Validate] first.
func NewPage(release changelog.Release, o Options) Page {
	o.Conventions = o.Conventions.OrDefault()
	page := Page{
		Release:      release,
		Headings:     o.Conventions.Headings,
		GateSections: o.gateSections(release.Gates),
	}
	page.Version = cmp.Or(release.Version, "Unreleased")
	var ordinary []Entry
	for _, entry := range o.entries(release.Notes) {
		switch {
		case entry.Developer:
			page.Developer = append(page.Developer, entry)
		case entry.ActionRequired:
			page.Urgent = append(page.Urgent, entry)
		default:
			ordinary = append(ordinary, entry)
		}
	}
	switch o.GroupBy {
	case "sig":
		page.GroupedBy = "SIG"
		page.Sections = o.sections(ordinary, nil, func(e Entry) []string { return o.spellAll("SIG ", e.SIGs) })
	case "area":
		page.GroupedBy = "Area"
		page.Sections = o.sections(ordinary, nil, func(e Entry) []string { return o.spellAll("", e.Areas) })
	default:
		page.GroupedBy = "Kind"
		page.Sections = o.sectionsByKind(ordinary)
	}
	return page
}

// entries renders notes, and sorts them by their text.
func (o Options) entries(notes []changelog.Note) []Entry {
	entries := make([]Entry, len(notes))
	for i, note := range notes {
		entries[i] = Entry{Note: note, Markdown: o.entry(note)}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Markdown, b.Markdown) })
	return entries
}

func (o Options) sectionsByKind(entries []Entry) []Section {
	var order []string
	for _, section := range o.Conventions.Sections {
		order = append(order, section.Title)
	}
	return o.sections(entries, order, func(e Entry) []string { return []string{o.kindTitle(e.Kind)} })
}

func (o Options) kindTitle(kind string) string {
	for _, section := range o.Conventions.Sections {
		if slices.Contains(section.Kinds, kind) {
			return section.Title
		}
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
