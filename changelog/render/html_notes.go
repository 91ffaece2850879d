package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/htmlpage"
	"github.com/gatelog/gatelog/internal/text/english"
)

type htmlNote struct {
	Entry
	// Anchor is the ID of the entry. OtherIDs are those of the other notes that it stands for.
	Anchor   string
	OtherIDs []string
	// IsRepeat is set where the entry is listed again, under another SIG or area.
	IsRepeat bool
	Facets   facets
	// Markdown has no credit.
	Markdown string
	// Links are the pull requests or commits, their authors, and then any documentation.
	Links []htmlpage.Link
	Tags  []string
}

func (b *htmlBuilder) noteSections() []htmlSection {
	developer := Section{Title: "Developer Notes", Entries: b.page.Developer}
	var sections []htmlSection
	for _, section := range slices.Concat(b.page.Sections, []Section{developer}) {
		if section.Entries != nil {
			sections = append(sections, b.noteSection(section, ""))
		}
	}
	return sections
}

// noteSection starts its ID with that of the section above it, if there is one.
func (b *htmlBuilder) noteSection(section Section, above string) htmlSection {
	title := htmlpage.PlainText(section.Title)
	made := htmlSection{ID: b.anchors.TakeFor(above + " " + title), Title: title}
	for _, subsection := range section.Subsections {
		made.Subsections = append(made.Subsections, b.noteSection(subsection, made.ID))
	}
	if section.Subsections == nil {
		made.Notes = b.htmlNotes(section.Entries)
	}
	return made
}

func (b *htmlBuilder) htmlNotes(entries []Entry) []htmlNote {
	var notes []htmlNote
	for _, entry := range entries {
		note := b.htmlNote(entry)
		note.Anchor, note.IsRepeat = b.listed[entry.Markdown]
		if !note.IsRepeat {
			ids := b.takeIDs(entry)
			note.Anchor, note.OtherIDs = ids[0], ids[1:]
			b.listed[entry.Markdown] = note.Anchor
			b.notes = append(b.notes, note)
		}
		notes = append(notes, note)
	}
	return notes
}

// takeIDs returns an ID such as "pr-12" or "commit-0123abc" for each source of an entry.
func (b *htmlBuilder) takeIDs(entry Entry) []string {
	var refs []changelog.Ref
	for _, note := range entry.Notes {
		refs = append(refs, note.Ref())
	}
	var ids []string
	for _, ref := range distinct(refs) {
		id := fmt.Sprintf("pr-%d", ref.PR)
		if ref.Commit != "" {
			id = "commit-" + ref.String()
		}
		ids = append(ids, b.anchors.Take(id))
	}
	return ids
}

func (b *htmlBuilder) htmlNote(entry Entry) htmlNote {
	note := entry.Note
	var refs, authors, documents []htmlpage.Link
	var gates, tags []string
	for _, n := range entry.Notes {
		refs = append(refs, htmlpage.Link{Label: n.Ref().String(), URL: b.noteURL(n)})
		if n.Author != "" {
			authors = append(authors, htmlpage.Link{Label: "@" + n.Author, URL: b.authorURL(n)})
		}
		gates = append(gates, relatedGates(n, b.page.Gates)...)
	}
	for _, link := range note.Links {
		documents = append(documents, documentLink(link))
	}
	for _, sig := range note.SIGs {
		tags = append(tags, "SIG "+b.spell(sig))
	}
	return htmlNote{
		Entry:    entry,
		Markdown: b.scope(note) + b.text(note),
		Links:    htmlpage.DistinctLinks(slices.Concat(refs, authors, documents)),
		Tags:     tags,
		Facets: facets{
			Kinds:  b.sectionKinds(note.Kinds),
			SIGs:   note.SIGs,
			Areas:  note.Areas,
			Scopes: []string{note.Scope},
			Gates:  distinct(gates),
			Urgent: note.ActionRequired,
		},
	}
}

// documentLink prefers the author's own word for a page that is no KEP or issue.
func documentLink(link changelog.Link) htmlpage.Link {
	made := htmlpage.NewLink(link.URL)
	if made.Label == "link" {
		made.Label = cmp.Or(strings.Trim(link.Description, "[]: "), made.Label)
	}
	return made
}

// relatedGates returns the changed gates that a note names or that its pull request changed.
func relatedGates(note changelog.Note, changes []changelog.GateChange) []string {
	words := english.Words(note.Text)
	var gates []string
	for _, change := range changes {
		if slices.Contains(change.PRs, note.PR) || slices.Contains(words, change.Gate) {
			gates = append(gates, change.Gate)
		}
	}
	return gates
}
