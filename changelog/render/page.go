// Package render writes a release as Markdown, HTML or JSON.
package render

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Page is what a template is given.
type Page struct {
	changelog.Release
	// Heading is the release's title, as Markdown.
	Heading  string
	Headings changelog.Headings
	// GroupedBy is "Kind", "SIG", "Area" or "Scope".
	GroupedBy    string
	Urgent       []Entry
	GateSections []GateSection
	Sections     []Section
	// Ordinary are the entries of the sections as one list, and Entries those with the urgent ones.
	Ordinary, Entries []Entry
	// AllSections is Sections with the urgent entries under their kinds.
	AllSections []Section
	Developer   []Entry
	// DeveloperSections are the same entries, by kind.
	DeveloperSections []Section
	// RepositoryURL and CompareURL, which shows the commits since the previous release, are empty where they are not known.
	RepositoryURL, CompareURL string
	// NewContributors are those who take part for the first time.
	NewContributors []changelog.Contributor
	// PullRequests counts those of the release, with a note or without.
	PullRequests int
}

// Section is the notes under one heading.
type Section struct {
	Title   string
	Entries []Entry
	// Subsections hold the same entries, if there is a second level.
	Subsections []Section
}

// Entry is a note, ready to print.
type Entry struct {
	changelog.Note
	// Markdown is the escaped text and its credit, indented to follow "- ".
	Markdown string
	// Summary is the first line of the escaped text, with no scope and no credit, and Detail the rest.
	Summary, Detail string
	// Notes are all that the entry stands for. There are several if it is folded.
	Notes []changelog.Note

	repositoryURL string
}

// NewPage sorts a release's notes and gate changes into sections. It cannot
// refuse wrong options, so call [Options.Validate] first.
func NewPage(release changelog.Release, o Options) Page {
	o.Conventions = o.Conventions.OrDefault()
	page := Page{
		Release:       release,
		Heading:       o.heading(release),
		Headings:      o.Conventions.Headings,
		GateSections:  o.gateSections(release.Gates),
		RepositoryURL: o.RepositoryURL,
		CompareURL:    o.compareURL(release),
		PullRequests:  countPullRequests(release),
	}
	page.NewContributors = slices.DeleteFunc(slices.Clone(release.Contributors), func(c changelog.Contributor) bool { return !c.First })
	page.Version = cmp.Or(release.Version, "Unreleased")
	for _, entry := range o.entries(release.Notes) {
		if entry.Developer {
			page.Developer = append(page.Developer, entry)
			continue
		}
		page.Entries = append(page.Entries, entry)
		if entry.ActionRequired {
			page.Urgent = append(page.Urgent, entry)
		} else {
			page.Ordinary = append(page.Ordinary, entry)
		}
	}
	page.DeveloperSections = o.sectionsBy("kind", page.Developer)
	page.GroupedBy = cmp.Or(map[string]string{"sig": "SIG", "area": "Area", "scope": "Scope"}[o.levels()[0]], "Kind")
	page.Sections = o.grouped(page.Ordinary)
	page.AllSections = o.grouped(page.Entries)
	return page
}

// grouped sorts entries into sections, and those into subsections if there is a second level.
func (o Options) grouped(entries []Entry) []Section {
	levels := o.levels()
	sections := o.sectionsBy(levels[0], entries)
	if len(levels) > 1 {
		for i, section := range sections {
			sections[i].Subsections = o.sectionsBy(levels[1], section.Entries)
		}
	}
	return sections
}

// entries folds and renders notes, and sorts them by their text.
func (o Options) entries(notes []changelog.Note) []Entry {
	entries := o.fold(notes)
	for i, entry := range entries {
		entries[i].Markdown = o.entry(entry)
		entries[i].repositoryURL = o.RepositoryURL
		entries[i].Summary, entries[i].Detail, _ = strings.Cut(o.text(entry.Note), "\n")
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Markdown, b.Markdown) })
	return entries
}

// heading escapes the names of tags, since whoever can push one chooses them.
func (o Options) heading(release changelog.Release) string {
	if release.Version == "" {
		return "Unreleased"
	}
	if release.Previous == "" && strings.Contains(o.Heading, "{previous}") {
		return inert.Plain(release.Version)
	}
	var pairs []string
	for _, name := range []string{"{version}", "{number}", "{minor}"} {
		pairs = append(pairs, name, inert.Plain(tagname.Expand(name, release.Version)))
	}
	pairs = append(pairs, "{previous}", inert.Plain(release.Previous), "{date}", date(release))
	return strings.NewReplacer(pairs...).Replace(cmp.Or(o.Heading, "{version}"))
}

func date(release changelog.Release) string { return release.Date.UTC().Format(time.DateOnly) }

func (o Options) compareURL(release changelog.Release) string {
	if o.RepositoryURL == "" || release.Previous == "" {
		return ""
	}
	ends := url.URL{Path: "/compare/" + release.Previous + "..." + cmp.Or(release.Version, "HEAD")}
	return inert.URL(o.RepositoryURL + ends.EscapedPath())
}

func countPullRequests(release changelog.Release) int {
	numbers := map[int]bool{}
	for _, note := range release.Notes {
		numbers[note.PR] = true
	}
	for _, omission := range release.Omitted {
		numbers[omission.PR] = true
	}
	delete(numbers, 0)
	return len(numbers)
}
