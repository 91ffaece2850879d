package draft

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// wish is the notes that the draft gives a pull request, where they are not the ones that it has.
type wish struct {
	merge      changelog.Merge
	have, want []changelog.Note
	// changes say what was done, such as "reworded".
	changes []string
}

// compareNotes returns a wish for each pull request whose entries were edited.
func (d *draft) compareNotes() []wish {
	notes := notesByRef(d.result.Notes)
	authored := notesByRef(d.parts.WithEdits(nil).Release().Notes)
	fresh, edited := entriesByRef(d.fresh), entriesByRef(d.edited)
	merges := d.parts.Input.Merges
	lastListed := -1
	for i, merge := range merges {
		if len(edited[merge.Ref().String()]) > 0 {
			lastListed = i
		}
	}
	inDoubt := d.namedByStrangers()
	var wishes []wish
	var assumedNew []string
	for i, merge := range merges {
		ref := merge.Ref().String()
		c := comparison{draft: d, authored: authored[ref], mayBeNew: i > lastListed, isUnlisted: len(edited[ref]) == 0}
		if c.isUnlisted && inDoubt[ref] {
			continue
		}
		if c.mayBeNew && !d.section.HasStamp() && len(notes[ref]) > 0 {
			assumedNew = append(assumedNew, ref)
		}
		w := wish{merge: merge, have: notes[ref]}
		for _, l := range d.match(notes[ref], fresh[ref], edited[ref]) {
			c.compare(l, &w)
		}
		if len(w.changes) > 0 {
			wishes = append(wishes, w)
		}
	}
	if len(assumedNew) > 0 {
		d.project.Log.Warnf("the draft lacks %s, which merged after all that it lists, so nothing says that a person deleted them; "+
			"drop any with `gatelog notes edit`", english.List(assumedNew))
	}
	return wishes
}

var reference = lazyregexp.New(`#\d+`)

// namedByStrangers returns the pull requests that are named in entries for ones
// outside the release. Such an entry is not carried over, and may be theirs.
func (d *draft) namedByStrangers() map[string]bool {
	isInRelease := map[string]bool{}
	for _, merge := range d.parts.Input.Merges {
		isInRelease[merge.Ref().String()] = true
	}
	named := map[string]bool{}
	for _, b := range d.edited {
		if b.entry == nil || slices.ContainsFunc(strings.Fields(b.entry.Refs), func(ref string) bool { return isInRelease[ref] }) {
			continue
		}
		for _, ref := range reference.FindAllString(b.Text, -1) {
			named[ref] = true
		}
	}
	return named
}

// notesByRef leaves out developer notes, whose text no map changes.
func notesByRef(notes []changelog.Note) map[string][]changelog.Note {
	byRef := map[string][]changelog.Note{}
	for _, note := range notes {
		if !note.Developer {
			byRef[note.Ref().String()] = append(byRef[note.Ref().String()], note)
		}
	}
	return byRef
}

func entriesByRef(blocks []placed) map[string][]placed {
	byRef := map[string][]placed{}
	for _, b := range blocks {
		if b.entry == nil {
			continue
		}
		for ref := range strings.FieldsSeq(b.entry.Refs) {
			byRef[ref] = append(byRef[ref], b)
		}
	}
	return byRef
}

// comparison tells, for one pull request, a person's edits from what has changed since the draft was rendered.
type comparison struct {
	*draft
	// authored are its notes with no map applied.
	authored []changelog.Note
	// mayBeNew says that it merged after all that the draft lists.
	mayBeNew bool
	// isUnlisted says that the draft has no entry for it.
	isUnlisted bool
}

// compare adds to a wish what the draft makes of one note.
func (c comparison) compare(l listing, w *wish) {
	switch {
	case len(l.edited) == 0 && l.note != nil && c.wasDeleted(l):
		w.changes = append(w.changes, "deleted")
	case len(l.edited) == 0, c.isUntouched(l):
		if l.note != nil {
			w.want = append(w.want, *l.note)
		}
	default:
		note, changes := c.edit(l, w.base(c.parts.Conventions))
		w.want = append(w.want, note)
		w.changes = append(w.changes, changes...)
	}
}

// wasDeleted reports whether a note that the draft lacks was in it once.
func (c comparison) wasDeleted(l listing) bool {
	if !c.section.HasStamp() {
		return len(l.fresh) > 0 && !c.mayBeNew
	}
	return slices.ContainsFunc(l.fresh, c.wasWritten) || c.isUnlisted && c.section.WasListed(l.note.Ref().String())
}

// isUntouched reports whether a note's entries are as gatelog left them, even if it would write others now.
func (c comparison) isUntouched(l listing) bool {
	if !c.section.HasStamp() {
		return c.predatesMap(l)
	}
	isGone := func(fresh placed) bool {
		return c.wasWritten(fresh) && !slices.ContainsFunc(l.edited, func(e placed) bool { return e.isBeside(fresh) })
	}
	isEdited := func(e placed) bool { return !c.wasWritten(e) }
	return !slices.ContainsFunc(l.edited, isEdited) && !slices.ContainsFunc(l.fresh, isGone)
}

// predatesMap reports whether an entry has its author's words, which a map has replaced or dropped since.
func (c comparison) predatesMap(l listing) bool {
	isShown := func(note changelog.Note) bool {
		return strings.EqualFold(scopePrefix(note)+inert.Markdown(note.Text), l.edited[0].entry.Text)
	}
	return slices.ContainsFunc(c.authored, isShown) && (l.note == nil || !isShown(*l.note))
}

func (d *draft) wasWritten(b placed) bool { return d.section.WasWritten(b.Block) }

// base returns the note that an entry which a person added starts from.
func (w wish) base(conventions changelog.Conventions) changelog.Note {
	if len(w.have) > 0 {
		return w.have[0]
	}
	edit := maps.Fields{Text: new("Text."), DoNotPublish: new(false)}.Edit(w.merge.Ref())
	merge := changelog.Merge{PullRequest: w.merge.PullRequest, Commit: w.merge.Commit}
	return changelog.Build(changelog.Input{Merges: []changelog.Merge{merge}, Edits: []changelog.Edit{edit}}, conventions).Notes[0]
}
