package carry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/release/merge"
)

// move gives a note the labels that put it where its entries are, and names that section. It is "" if no note can be there.
func (im *importer) move(note changelog.Note, entries ...*merge.Block) (changelog.Note, string) {
	conventions := im.result.Parts.Conventions
	levels := strings.Split(im.Style.GroupBy, ",")
	titles := make([][]string, len(levels))
	for _, entry := range entries {
		heading := im.groupOf(entry)
		neighbours := im.notesUnder(im.fresh[heading])
		isOrdinary := func(n changelog.Note) bool { return !n.ActionRequired }
		if heading.Title() == conventions.Headings.Urgent || neighbours != nil && !slices.ContainsFunc(neighbours, isOrdinary) {
			note.ActionRequired = true
			return note, "the urgent notes"
		}
		if heading.Parent == nil || im.fresh[heading] != nil && !im.isGroup(heading) {
			return note, ""
		}
		for i := len(levels) - 1; i >= 0 && heading.Parent != nil; i, heading = i-1, heading.Parent {
			title := cmp.Or(im.fresh[heading], heading).Title()
			if under := im.notesUnder(im.fresh[heading]); levels[i] == "kind" && under != nil {
				title = under[0].Kind // the template may print any title for a kind
			}
			if title != conventions.Headings.Uncategorized && title != "" {
				titles[i] = append(titles[i], strings.TrimPrefix(title, "SIG "))
			}
		}
	}
	note.ActionRequired = false
	for i, level := range levels {
		switch level {
		case "sig":
			note.SIGs = im.labels(titles[i])
		case "area":
			note.Areas = im.labels(titles[i])
		case "scope":
			note.Scope = strings.ReplaceAll(cmp.Or(titles[i]...), `\`, "")
		default:
			note.Kinds = im.labels(titles[i])
			if at := slices.IndexFunc(conventions.Sections, func(s changelog.Section) bool { return slices.Contains(titles[i], s.Title) }); at >= 0 {
				note.Kinds = conventions.Sections[at].Kinds[:1]
			}
		}
	}
	return note, im.groupOf(entries[0]).Title()
}

func (im *importer) notesUnder(heading *merge.Block) []changelog.Note {
	var notes []changelog.Note
	for _, b := range cmp.Or(heading, &merge.Block{}).Below() {
		for _, subject := range b.About {
			if note, isNote := im.subjects.Notes[subject]; isNote && !note.Developer {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

func (im *importer) isNote(pair merge.Pair) bool {
	return pair.Fresh != nil && im.notesUnder(&merge.Block{Children: []*merge.Block{pair.Fresh}}) != nil
}

// isGroup reports whether the template lists notes right below a block of the file.
func (im *importer) isGroup(stored *merge.Block) bool {
	return slices.ContainsFunc(cmp.Or(im.fresh[stored], &merge.Block{}).Children, func(b *merge.Block) bool {
		return len(b.About) > 0 && im.isNote(merge.Pair{Fresh: b})
	})
}

// groupOf returns the heading of an entry. Those that people put inside a group are only layout.
func (im *importer) groupOf(entry *merge.Block) *merge.Block {
	for above := entry.Parent; above != nil; above = above.Parent {
		if im.isGroup(above) {
			return above
		}
	}
	return entry.Parent
}

// hasStranger reports whether people typed an item with no credit into a group. It may be what became of a missing entry.
func (im *importer) hasStranger(s sample, group *merge.Block) bool {
	return slices.ContainsFunc(im.pairs, func(p merge.Pair) bool {
		if p.Fresh != nil || !p.ByHand || !p.Stored.IsItem() || im.fresh[im.groupOf(p.Stored)] != group {
			return false
		}
		_, hasCredit := s.readCredit(p.Stored, false)
		return !hasCredit
	})
}
