package draft

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/release/file"
)

// part is a kind of place in a release.
type part int

const (
	// top is right below the title.
	top part = iota
	ordinary
	urgent
	highlights
	knownIssues
	// lists are the gates, the dependencies, the developer notes and the contributors, which no map can change.
	lists
	// records are the downloads and the security information, in which even paragraphs are generated.
	records
)

func (p part) isProse() bool { return p == highlights || p == knownIssues }

// placed is a block, and what its place in the release makes of it.
type placed struct {
	file.Block
	part part
	// entry is set for a note.
	entry *file.Entry
}

// place follows the headings through a section's blocks.
func (d *draft) place(blocks []file.Block) []placed {
	var all, parents []placed
	current := top
	for _, b := range blocks {
		if b.Level > 0 && !strings.HasPrefix(b.Text, "Changelog since ") {
			parents = slices.DeleteFunc(parents, func(parent placed) bool { return parent.Level >= b.Level })
			current = d.partOf(b, parents, current)
			parents = append(parents, placed{Block: b, part: current})
		}
		p := placed{Block: b, part: current}
		// In a template with no headings, the notes are at the top.
		holdsNotes := current == ordinary || current == urgent || current == top && !d.hasNoteHeadings()
		if entry, ok := b.Entry(); ok && holdsNotes && !b.IsGenerated() {
			p.entry = &entry
		}
		all = append(all, p)
	}
	return all
}

func (d *draft) hasNoteHeadings() bool {
	i := slices.IndexFunc(d.section.Fresh, func(b file.Block) bool { return b.IsItem })
	return i < 0 || d.section.Fresh[i].Under != ""
}

// partOf returns the part that a heading starts, or goes on with.
func (d *draft) partOf(heading file.Block, parents []placed, current part) part {
	parent := ordinary
	if len(parents) > 0 {
		parent = parents[len(parents)-1].part
	}
	if parent == lists && !heading.IsGenerated() {
		return ordinary // a person added it at the end
	}
	if parent != ordinary {
		return parent
	}
	conventions := d.parts.Conventions
	switch text := heading.Text; {
	case text == conventions.Headings.Urgent:
		return urgent
	case strings.EqualFold(text, "Highlights"):
		return highlights
	case strings.EqualFold(text, "Known Issues"):
		return knownIssues
	case text == "Feature Gates", text == "Dependencies", text == "Developer Notes", text == "Contributors" && len(d.parts.Contributors) > 0:
		return lists
	case text == "Important Security Information", text == "Container Images", strings.HasPrefix(text, "Downloads for "):
		return records
	case current.isProse() && !strings.HasPrefix(text, "Changes by ") && sectionTitled(conventions, text) == nil:
		return current // prose may have headings at any level
	}
	return ordinary
}

// sectionTitled returns the kind's section that has a title, or nil.
func sectionTitled(conventions changelog.Conventions, title string) *changelog.Section {
	if strings.EqualFold(title, conventions.Headings.Uncategorized) {
		return &changelog.Section{Title: title}
	}
	for _, section := range conventions.Sections {
		if strings.EqualFold(section.Title, title) {
			return &section
		}
	}
	return nil
}
