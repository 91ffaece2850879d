// Package render writes a release as Markdown, HTML or JSON.
package render

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/inert"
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
	page := Page{Release: release, Headings: o.Conventions.Headings, GroupedBy: "Kind", GateSections: o.gateSections(release.Gates)}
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
		page.GroupedBy, page.Sections = "SIG", o.sections(ordinary, nil, func(e Entry) []string { return o.spellAll("SIG ", e.SIGs) })
	case "area":
		page.GroupedBy, page.Sections = "Area", o.sections(ordinary, nil, func(e Entry) []string { return o.spellAll("", e.Areas) })
	default:
		var order []string
		for _, section := range o.Conventions.Sections {
			order = append(order, section.Title)
		}
		page.Sections = o.sections(ordinary, order, func(e Entry) []string { return []string{o.kindTitle(e.Kind)} })
	}
	return page
}

func (o Options) entries(notes []changelog.Note) []Entry {
	entries := make([]Entry, len(notes))
	for i, note := range notes {
		entries[i] = Entry{Note: note, Markdown: o.entry(note)}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Markdown, b.Markdown) })
	return entries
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
	return inert.Cell(o.spell(kind))
}

// sections puts the given titles first, then the others alphabetically, then Uncategorized.
func (o Options) sections(entries []Entry, order []string, titlesOf func(Entry) []string) []Section {
	rest := o.Conventions.Headings.Uncategorized
	byTitle := map[string][]Entry{}
	for _, entry := range entries {
		titles := titlesOf(entry)
		if len(titles) == 0 {
			titles = []string{rest}
		}
		for _, title := range titles {
			byTitle[title] = append(byTitle[title], entry)
		}
	}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(byTitle)), func(title string) bool { return title == rest })
	var sections []Section
	for _, title := range slices.Concat(order, others, []string{rest}) {
		if entries := byTitle[title]; entries != nil {
			sections = append(sections, Section{Title: title, Entries: entries})
			delete(byTitle, title)
		}
	}
	return sections
}
