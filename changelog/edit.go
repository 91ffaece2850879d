package changelog

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// Edit is a release team's change to one pull request's note. A nil field
// leaves that part as it is.
type Edit struct {
	PR int
	// Commit, or the start of its ID, picks the pull request if PR is zero.
	Commit string
	// Identity picks a commit whose ID has changed. See [Merge.Identity].
	Identity string
	// Body is the pull request's description as the editor saw it, if that was recorded.
	Body           string
	Text, Author   *string
	Kinds          *[]string
	SIGs           *[]string
	Areas          *[]string
	Links          *[]Link
	Feature        *bool
	ActionRequired *bool
	// DoNotPublish, if true, suppresses the note. If false, it publishes Text
	// even where the pull request says NONE.
	DoNotPublish *bool
	CVE          *CVE
	// Verbatim, if true, takes Text exactly as it is: it is not tidied or
	// capitalized, and "action required" in it means nothing.
	Verbatim *bool
	// Entries replace the notes of a pull request that has several, one note for
	// each. An entry has a Text, and its other fields overrule those of the edit.
	Entries *[]Edit
	Scope   *string
	// Merge lists other pull requests that this one's entry stands for too.
	Merge *[]int
}

// resolveCommits returns a copy of edits in which each one that names only a
// commit names it in full, with its pull request. An edit of a commit that
// is not among the merges stays as it is.
func resolveCommits(edits []Edit, merges []Merge) []Edit {
	resolved := slices.Clone(edits)
	for i, edit := range resolved {
		if !edit.namesOnlyCommit() {
			continue
		}
		at := slices.IndexFunc(merges, func(m Merge) bool { return strings.HasPrefix(m.Commit, edit.Commit) })
		if at < 0 && edit.Identity != "" {
			at = slices.IndexFunc(merges, func(m Merge) bool { return m.Identity == edit.Identity })
		}
		if at >= 0 {
			resolved[i].PR = merges[at].Number
			resolved[i].Commit = merges[at].Commit
		}
	}
	return resolved
}

func (e Edit) namesOnlyCommit() bool { return e.PR == 0 && e.Commit != "" }

func (e Edit) ref() Ref { return newRef(e.PR, e.Commit) }

// editsByRef groups edits, and keeps their order.
func editsByRef(edits []Edit, prefixes Labels) map[Ref][]Edit {
	byRef := map[Ref][]Edit{}
	for _, edit := range edits {
		byRef[edit.ref()] = append(byRef[edit.ref()], edit.withBareLabels(prefixes))
	}
	return byRef
}

// apply returns the reading as the edit leaves it.
func (e Edit) apply(r reading) reading {
	if isTrue(e.DoNotPublish) {
		r.omit(ReasonSuppressed, "an edit says not to publish it")
		return r
	}
	r.notes = slices.Clone(r.notes)
	if e.replacesText(r) {
		if !isTrue(e.Verbatim) && body.IsNone(*e.Text) {
			r.omit(ReasonSuppressed, "an edit changes its note to NONE")
			return r
		}
		r.replaceNotes(e.withText(r.merged()))
	}
	r.blank = e.applyFields(r.blank)
	for i, note := range r.notes {
		r.notes[i] = e.applyFields(note)
	}
	if e.Entries != nil && e.mayPublish(r) {
		r.replaceNotes(e.entries(r.blank)...)
		if len(r.notes) == 0 {
			r.omit(ReasonSuppressed, "an edit leaves it no entries")
		}
	}
	return r
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

func (e Edit) hasText() bool { return e.Text != nil && strings.TrimSpace(*e.Text) != "" }

func (e Edit) replacesText(r reading) bool { return e.hasText() && e.mayPublish(r) }

// mayPublish reports whether the edit's text takes effect. A note that was left
// out on purpose comes back only if the edit says to publish it.
func (e Edit) mayPublish(r reading) bool {
	leftOutOnPurpose := len(r.notes) == 0 && r.reason != ReasonNoNote && r.reason != ReasonUnreadable
	saysToPublish := e.DoNotPublish != nil && !*e.DoNotPublish
	return !leftOutOnPurpose || saysToPublish
}

// withText gives a note the edit's text.
func (e Edit) withText(note Note) Note {
	text := strings.ReplaceAll(*e.Text, "\r\n", "\n")
	note.IsReworded = true
	if !isTrue(e.Verbatim) {
		return note.withText(body.Tidy(text))
	}
	note.Text = strings.TrimSpace(text)
	note.Verbatim = true
	return note
}

// entries makes a note of each entry that has a text.
func (e Edit) entries(blank Note) []Note {
	var notes []Note
	for _, entry := range *e.Entries {
		if entry.hasText() && !isTrue(entry.DoNotPublish) {
			notes = append(notes, entry.applyFields(entry.withText(blank)))
		}
	}
	return notes
}

// merged returns a note with no text that stands for all of a reading's. It is urgent if any of them is.
func (r *reading) merged() Note {
	note := r.blank
	for _, old := range r.notes {
		note.ActionRequired = note.ActionRequired || old.ActionRequired
	}
	return note
}

// replaceNotes puts notes in place of all but the developer notes that stand beside them.
func (r *reading) replaceNotes(notes ...Note) {
	kept := slices.DeleteFunc(r.notes, func(n Note) bool { return n.Developer == r.blank.Developer })
	r.notes = slices.Concat(notes, kept)
}

// applyFields applies all of the edit except its text.
func (e Edit) applyFields(note Note) Note {
	note.Edited = true
	if e.Kinds != nil {
		note.Kinds = *e.Kinds
		note.Feature = slices.Contains(note.Kinds, "feature")
	}
	if e.SIGs != nil {
		note.SIGs = *e.SIGs
	}
	if e.Areas != nil {
		note.Areas = *e.Areas
	}
	if e.Links != nil {
		note.Links = slices.DeleteFunc(append([]Link{}, *e.Links...), func(link Link) bool { return !inert.IsSafeURL(link.URL) })
	}
	if e.Author != nil && *e.Author != "" {
		note.Author = strings.TrimPrefix(*e.Author, "@")
	}
	if e.Scope != nil {
		note.Scope = strings.TrimSpace(*e.Scope)
	}
	if e.Feature != nil {
		note.Feature = *e.Feature
	}
	if e.ActionRequired != nil {
		note.ActionRequired = *e.ActionRequired
	}
	return note
}

// withBareLabels turns a label such as "Kind/Bug" into "bug".
func (e Edit) withBareLabels(prefixes Labels) Edit {
	bare := func(labels *[]string, prefix string) *[]string {
		if labels == nil {
			return nil
		}
		return new(label.Typed(*labels, prefix))
	}
	e.Kinds = bare(e.Kinds, prefixes.Kind)
	e.SIGs = bare(e.SIGs, prefixes.SIG)
	e.Areas = bare(e.Areas, prefixes.Area)
	if e.Entries != nil {
		entries := slices.Clone(*e.Entries)
		for i, entry := range entries {
			entries[i] = entry.withBareLabels(prefixes)
		}
		e.Entries = &entries
	}
	return e
}
