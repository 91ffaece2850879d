package draft

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

// express returns the fewest fields that grant some wishes. It starts with the
// texts, builds the release, and adds the fields that came out wrong.
func (d *draft) express(wishes []wish) []maps.Change {
	changes := make([]maps.Change, len(wishes))
	for i, w := range wishes {
		changes[i] = maps.Change{Merge: w.merge, Fields: d.texts(w)}
	}
	// A text can make a note urgent, so the texts are settled before the labels.
	for _, correct := range []func(f *maps.Fields, want changelog.Note, got *changelog.Note){d.correctText, correctLabels} {
		built := d.try(changes)
		for i, w := range wishes {
			for j, fields := range noteFields(&changes[i].Fields, len(w.want)) {
				var got *changelog.Note
				if notes := built[w.merge.Ref().String()]; len(notes) == len(w.want) {
					got = &notes[j]
				}
				correct(fields, w.want[j], got)
			}
		}
	}
	built := d.try(changes)
	var granted []maps.Change
	for i, w := range wishes {
		// No map brings back a note that a filter or a revert took out.
		if len(built[w.merge.Ref().String()]) == len(w.want) {
			granted = append(granted, changes[i])
			d.carried("%s: %s", w.merge.Ref(), strings.Join(slices.Compact(w.changes), ", "))
		}
	}
	return append(granted, d.dropStandIns(wishes, built)...)
}

// texts returns the fields that give a pull request the texts that are wished for.
func (d *draft) texts(w wish) maps.Fields {
	isDeveloperNote := func(note changelog.Note) bool { return note.Developer && note.Ref() == w.merge.Ref() }
	if len(w.want) == 0 && !slices.ContainsFunc(d.result.Notes, isDeveloperNote) {
		return maps.Fields{DoNotPublish: new(true)}
	}
	entries := []maps.Fields{}
	for _, note := range w.want {
		entry := maps.Fields{Text: &note.Text}
		// The text that this one replaces in a map may be what made the note urgent.
		if d.result.Folders.Has(w.merge) {
			entry.ActionRequired = &note.ActionRequired
		}
		entries = append(entries, entry)
	}
	fields := maps.Fields{Entries: &entries}
	if len(w.want) == 1 {
		if len(w.have) == 1 && w.have[0].Text == w.want[0].Text && w.have[0].Verbatim == w.want[0].Verbatim {
			return maps.Fields{}
		}
		fields = entries[0]
	}
	if len(w.have) == 0 {
		fields.DoNotPublish = new(false)
	}
	return fields
}

// noteFields returns the fields for each of so many notes.
func noteFields(fields *maps.Fields, notes int) []*maps.Fields {
	if notes == 1 {
		return []*maps.Fields{fields}
	}
	each := make([]*maps.Fields, notes)
	for i := range each {
		each[i] = &(*fields.Entries)[i]
	}
	return each
}

// try builds the notes as they would be after some changes.
func (d *draft) try(changes []maps.Change) map[string][]changelog.Note {
	edits := slices.Clone(d.parts.Input.Edits)
	for _, change := range changes {
		edits = append(edits, change.Fields.Edit(change.Ref()))
	}
	return notesByRef(d.parts.WithEdits(edits).Release().Notes)
}

func (d *draft) correctText(f *maps.Fields, want changelog.Note, got *changelog.Note) {
	if f.Text != nil && (got == nil || d.shown(*got) != d.shown(want)) {
		f.Verbatim = new(true)
	}
}

// shown returns a note's text as a changelog has it.
func (d *draft) shown(note changelog.Note) string {
	alone := changelog.Release{Notes: []changelog.Note{{Text: note.Text, Verbatim: note.Verbatim, ActionRequired: true}}}
	return render.NewPage(alone, render.Options{Conventions: d.parts.Conventions}).Urgent[0].Markdown
}

func correctLabels(f *maps.Fields, want changelog.Note, got *changelog.Note) {
	if got == nil {
		return
	}
	if got.ActionRequired != want.ActionRequired {
		f.ActionRequired = &want.ActionRequired
	}
	if got.Scope != want.Scope {
		f.Scope = &want.Scope
	}
	if got.Author != want.Author {
		f.Author = &want.Author
	}
	if !slices.Equal(got.Kinds, want.Kinds) {
		f.Kinds = &want.Kinds
	}
	if !slices.Equal(got.SIGs, want.SIGs) {
		f.SIGs = &want.SIGs
	}
	if !slices.Equal(got.Areas, want.Areas) {
		f.Areas = &want.Areas
	}
}

// dropStandIns drops each backport that would be listed in the place of its deleted original.
func (d *draft) dropStandIns(wishes []wish, built map[string][]changelog.Note) []maps.Change {
	isDuplicate := map[changelog.Ref]bool{}
	for _, omission := range d.result.Omitted {
		isDuplicate[omission.Ref()] = omission.Reason == changelog.ReasonDuplicate
	}
	var changes []maps.Change
	for _, merge := range d.parts.Input.Merges {
		if !isDuplicate[merge.Ref()] || len(built[merge.Ref().String()]) == 0 {
			continue
		}
		if slices.ContainsFunc(wishes, func(w wish) bool { return w.merge.Ref() == merge.Ref() }) {
			continue
		}
		changes = append(changes, maps.Change{Merge: merge, Fields: maps.Fields{DoNotPublish: new(true)}})
		d.carried("%s: deleted with its original", merge.Ref())
	}
	return changes
}
