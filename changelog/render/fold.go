package render

import (
	"slices"

	"github.com/gatelog/gatelog/changelog"
)

// foldKey is the same for the notes that make one entry.
type foldKey struct {
	text, scope string
	developer   bool
	// bumped is set instead of the text for a bump of a dependency.
	bumped string
}

// fold returns an entry for each note, or for each set of notes that are listed as one.
func (o Options) fold(notes []changelog.Note) []Entry {
	var entries []Entry
	position := map[foldKey]int{}
	first := map[int]changelog.Note{}
	for _, note := range slices.Backward(notes) {
		first[note.PR] = note
	}
	for _, note := range notes {
		key := o.foldKey(leader(note, first))
		at, found := position[key]
		// A pull request that lists one text twice means it.
		isRepeat := found && note.MergedInto == 0 && entries[at].Notes[len(entries[at].Notes)-1].Ref() == note.Ref()
		if !found || isRepeat || !o.Conventions.Fold {
			at = len(entries)
			position[key] = at
			entries = append(entries, Entry{})
		}
		entries[at].Notes = append(entries[at].Notes, note)
	}
	for i, entry := range entries {
		entries[i].Note = o.standFor(entry.Notes)
	}
	return entries
}

// leader follows the edits that merge one entry into another.
func leader(note changelog.Note, first map[int]changelog.Note) changelog.Note {
	var path []int
	for note.MergedInto != 0 && !slices.Contains(path, note.PR) {
		target, isPublished := first[note.MergedInto]
		if !isPublished {
			break
		}
		path = append(path, note.PR)
		note = target
	}
	// Where edits merge entries into each other, all must end at the same one.
	if at := slices.Index(path, note.PR); at >= 0 {
		return first[slices.Min(path[at:])]
	}
	return note
}

func (o Options) foldKey(note changelog.Note) foldKey {
	if b, ok := o.parseBump(note); ok {
		return foldKey{bumped: b.key(), developer: note.Developer}
	}
	return foldKey{text: o.capitalized(note), scope: note.Scope, developer: note.Developer}
}

// standFor returns one note that has the text of the first of several, and the labels of all.
func (o Options) standFor(notes []changelog.Note) changelog.Note {
	if len(notes) == 1 {
		return notes[0]
	}
	own := slices.DeleteFunc(slices.Clone(notes), func(n changelog.Note) bool { return n.MergedInto != 0 })
	if len(own) == 0 {
		own = notes
	}
	joined := own[0]
	isReworded := func(n changelog.Note) bool { return n.Text != joined.Text }
	if text, ok := o.joinBumps(own); ok && slices.ContainsFunc(own, isReworded) {
		joined.Text = text
	}
	for _, note := range own {
		joined.Kinds = sortedUnion(joined.Kinds, note.Kinds)
		if o.rank(note.Kind) < o.rank(joined.Kind) {
			joined.Kind = note.Kind
		}
	}
	for _, note := range notes {
		joined.ActionRequired = joined.ActionRequired || note.ActionRequired
		joined.SIGs = sortedUnion(joined.SIGs, note.SIGs)
		joined.Areas = sortedUnion(joined.Areas, note.Areas)
		joined.Labels = sortedUnion(joined.Labels, note.Labels)
		joined.Issues = distinct(slices.Concat(joined.Issues, note.Issues))
		joined.Links = distinct(slices.Concat(joined.Links, note.Links))
		if note.ShippedIn != joined.ShippedIn {
			joined.ShippedIn = ""
		}
	}
	return joined
}

// rank is lower for a kind whose section comes sooner.
func (o Options) rank(kind string) int {
	sections := o.Conventions.Sections
	if i := slices.IndexFunc(sections, func(s changelog.Section) bool { return slices.Contains(s.Kinds, kind) }); i >= 0 {
		return i
	}
	if kind == "" {
		return len(sections) + 1
	}
	return len(sections)
}

// distinct keeps the first of each value.
func distinct[T comparable](values []T) []T {
	seen := map[T]bool{}
	var kept []T
	for _, value := range values {
		if !seen[value] {
			seen[value] = true
			kept = append(kept, value)
		}
	}
	return kept
}
