package carry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

// mapsFor returns the smallest maps that turn the generated notes into the edited ones. It starts with the
// texts, builds the release, and adds the fields that came out wrong.
func (im *importer) mapsFor(all []edited) []maps.Change {
	changes := make([]maps.Change, len(all))
	for i, e := range all {
		changes[i] = maps.Change{Merge: e.merge, Fields: im.texts(e)}
	}
	// A text can make a note urgent, so the texts are settled before the labels.
	for _, correct := range []func(f *maps.Fields, want changelog.Note, got *changelog.Note){im.correctText, correctLabels} {
		built := im.try(changes)
		for i, e := range all {
			for j, fields := range noteFields(&changes[i].Fields, len(e.want)) {
				var got *changelog.Note
				if notes := built[e.merge.Ref()]; len(notes) == len(e.want) {
					got = &notes[j]
				}
				correct(fields, e.want[j], got)
			}
		}
	}
	built := im.try(changes)
	var granted []maps.Change
	for i, e := range all {
		// No map brings back a note that a filter or a revert took out.
		if len(built[e.merge.Ref()]) != len(e.want) {
			continue
		}
		for _, pair := range e.pairs {
			im.used[pair] = true
		}
		if !slices.EqualFunc(e.have, e.want, im.looksSame) {
			granted = append(granted, changes[i])
			im.Carried = append(im.Carried, fmt.Sprintf("%s: %s", e.merge.Ref(), strings.Join(slices.Compact(e.changes), ", ")))
		}
	}
	return append(granted, im.dropStandIns(all, built)...)
}

// texts returns the fields that give a pull request the texts that the file has.
func (im *importer) texts(e edited) maps.Fields {
	isDeveloperNote := func(note changelog.Note) bool { return note.Developer && note.Ref() == e.merge.Ref() }
	if len(e.want) == 0 && !slices.ContainsFunc(im.result.Notes, isDeveloperNote) {
		return maps.Fields{DoNotPublish: new(true)}
	}
	entries := []maps.Fields{}
	for _, note := range e.want {
		entry := maps.Fields{Text: &note.Text}
		// The text that this one replaces in a map may be what made the note urgent.
		if im.result.Folders.Has(e.merge) {
			entry.ActionRequired = &note.ActionRequired
		}
		entries = append(entries, entry)
	}
	fields := maps.Fields{Entries: &entries}
	if len(e.want) == 1 {
		if len(e.have) == 1 && e.have[0].Text == e.want[0].Text && e.have[0].Verbatim == e.want[0].Verbatim {
			return maps.Fields{}
		}
		fields = entries[0]
	}
	if len(e.have) == 0 {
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
func (im *importer) try(changes []maps.Change) map[changelog.Ref][]changelog.Note {
	edits := slices.Clone(im.result.Parts.Input.Edits)
	for _, change := range changes {
		edits = append(edits, change.Fields.Edit(change.Ref()))
	}
	return notesByRef(im.result.Parts.WithEdits(edits).Release().Notes)
}

func (im *importer) correctText(f *maps.Fields, want changelog.Note, got *changelog.Note) {
	if f.Text != nil && (got == nil || im.shown(*got) != im.shown(want)) {
		f.Verbatim = new(true)
	}
}

func (im *importer) looksSame(a, b changelog.Note) bool {
	var differing maps.Fields
	correctLabels(&differing, a, &b)
	return differing == maps.Fields{} && im.shown(a) == im.shown(b)
}

// shown returns a note's text as a changelog has it.
func (im *importer) shown(note changelog.Note) string {
	alone := changelog.Release{Notes: []changelog.Note{{Text: note.Text, Verbatim: note.Verbatim, ActionRequired: true}}}
	return render.NewPage(alone, render.Options{Conventions: im.result.Parts.Conventions}).Urgent[0].Markdown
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

// dropStandIns drops each backport that would be listed instead of its deleted original.
func (im *importer) dropStandIns(all []edited, built map[changelog.Ref][]changelog.Note) []maps.Change {
	isDuplicate := map[changelog.Ref]bool{}
	for _, omission := range im.result.Omitted {
		isDuplicate[omission.Ref()] = omission.Reason == changelog.ReasonDuplicate
	}
	var changes []maps.Change
	for _, merge := range im.result.Parts.Input.Merges {
		if !isDuplicate[merge.Ref()] || len(built[merge.Ref()]) == 0 {
			continue
		}
		if slices.ContainsFunc(all, func(e edited) bool { return e.merge.Ref() == merge.Ref() }) {
			continue
		}
		changes = append(changes, maps.Change{Merge: merge, Fields: maps.Fields{DoNotPublish: new(true)}})
		im.Carried = append(im.Carried, merge.Ref().String()+": deleted with its original")
	}
	return changes
}
