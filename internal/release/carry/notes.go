package carry

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// edited is the notes that the file gives a pull request, where they are not the ones that it has.
type edited struct {
	merge      changelog.Merge
	have, want []changelog.Note
	// changes say what was done, such as "reworded", and pairs where.
	changes []string
	pairs   []merge.Pair
}

func (im *importer) editedNotes(s sample) []edited {
	copies, credits := map[merge.Subject][]merge.Pair{}, map[string][]merge.Pair{}
	for _, pair := range im.pairs {
		for _, subject := range cmp.Or(pair.Fresh, &merge.Block{}).About {
			copies[subject] = append(copies[subject], pair)
		}
		if pair.ByHand && pair.Stored != nil && !im.used[pair] && (pair.Fresh == nil || im.isNote(pair)) {
			e, _ := s.read(pair.Stored, merge.Subject{})
			for _, ref := range e.refs {
				credits[ref] = append(credits[ref], pair)
			}
		}
	}
	var all []edited
	notes, nested := notesByRef(im.result.Notes), im.nestedRefs()
	for _, m := range im.result.Parts.Input.Merges {
		e := edited{merge: m, have: notes[m.Ref()]}
		var own []merge.Pair
		for _, note := range e.have {
			own = append(own, copies[im.subjects.Of(note)]...)
			im.follow(&e, s, note, im.subjects.Of(note), copies[im.subjects.Of(note)])
		}
		// People may split an entry, join two, or write one for a pull request that had none.
		for _, pair := range credits[m.Ref().String()] {
			if typed, _ := s.read(pair.Stored, merge.Subject{}); !slices.Contains(own, pair) {
				note, _ := im.move(im.apply(im.blankNote(e), typed, entry{}), pair.Stored)
				e.want, e.changes, e.pairs = append(e.want, note), append(e.changes, "added"), append(e.pairs, pair)
			}
		}
		if slices.Equal(e.changes, []string{"deleted", "added"}) {
			e.changes = []string{"joined"}
		}
		switch {
		case len(e.changes) == 0, nested[m.Ref().String()]:
		case slices.ContainsFunc(own, func(p merge.Pair) bool { return p.HasNews }):
			// A map would hide a note that the editor never saw.
			im.project.Log.Warnf("%s has become urgent or gained a note since the changelog was written; write it again, and then import it", m.Ref())
		default:
			im.warnOfNewerMap(m, own)
			all = append(all, e)
		}
	}
	return all
}

// warnOfNewerMap shows the text that the import is about to replace, if the changelog never had it.
func (im *importer) warnOfNewerMap(m changelog.Merge, entries []merge.Pair) {
	for _, pair := range entries {
		if pair.ByHand && pair.Outdated && pair.Stored != nil && pair.Input == merge.Map {
			im.project.Log.Warnf("the map of %s has changed since the changelog was written, and the file's text replaces this:\n  %s", m.Ref(), pair.Fresh)
		}
	}
}

// nestedRefs returns the pull requests whose entries people have indented one below another, which no map can express.
func (im *importer) nestedRefs() map[string]bool {
	refs := map[string]bool{}
	for _, pair := range im.pairs {
		if !pair.ByHand || pair.Stored == nil {
			continue
		}
		credits := endingCredit.FindAllString(pair.Stored.Text, -1)
		if len(credits) < 2 {
			continue
		}
		for _, ref := range anyRef.FindAllStringSubmatch(strings.Join(credits, ""), -1) {
			refs[ref[1]] = true
		}
	}
	return refs
}

// follow adds to e what became of a note. Grouped by SIG or area, a note has several entries.
func (im *importer) follow(e *edited, s sample, note changelog.Note, subject merge.Subject, copies []merge.Pair) {
	var listed []*merge.Block
	var isDeleted, isMoved, isReworded bool
	for _, pair := range copies {
		typed, isEntry := entry{}, false
		if pair.Stored != nil && pair.ByHand {
			typed, isEntry = s.read(pair.Stored, subject)
		}
		if pair.Stored == nil && im.hasStranger(s, pair.Fresh.Parent) {
			continue
		}
		if pair.Stored == nil || typed.refs != nil && !slices.Contains(typed.refs, note.Ref().String()) && len(pair.Fresh.About) > 1 {
			isDeleted, e.pairs = isDeleted || pair.ByHand, append(e.pairs, pair)
			continue
		}
		listed, isMoved = append(listed, pair.Stored), isMoved || pair.Moved && im.fresh[im.groupOf(pair.Stored)] != pair.Fresh.Parent
		if isEntry && !isReworded {
			was, _ := s.read(pair.Fresh, subject)
			note, isReworded = im.apply(note, typed, was), true
			e.changes = append(e.changes, "reworded")
		}
		if isEntry || !pair.ByHand {
			e.pairs = append(e.pairs, pair)
		}
	}
	if isDeleted && listed == nil {
		e.changes = append(e.changes, "deleted")
		return
	}
	if isMoved || isDeleted {
		if moved, to := im.move(note, listed...); to != "" {
			note, e.changes = moved, append(e.changes, "moved to "+to)
		}
	}
	e.want = append(e.want, note)
}

var listSeparator = regexp.MustCompile(`,? and |, `)

// apply gives a note what people changed in its entry.
func (im *importer) apply(note changelog.Note, typed, was entry) changelog.Note {
	// Entries fold by their text, so one that credits others than before needs its text pinned.
	if typed.text != was.text || !slices.Equal(typed.refs, was.refs) {
		_, unshown, _ := strings.Cut(note.Text, "\n")
		note.Text, note.Verbatim = typed.text, true
		if typed.refs == nil && unshown != "" && !strings.Contains(was.text, "\n") {
			note.Text += "\n" + unshown
		}
		if scope := inert.Plain(note.Scope) + ": "; typed.refs != nil && (was.refs == nil || strings.HasPrefix(was.text, scope)) {
			rest, hasScope := strings.CutPrefix(typed.text, scope)
			note.Text = rest
			if !hasScope {
				note.Scope = ""
			}
		}
	}
	if len(typed.authors) > 0 && !slices.Equal(typed.authors, was.authors) && !slices.Contains(typed.authors, note.Author) {
		note.Author = typed.authors[0]
	}
	if typed.sigs != was.sigs {
		note.SIGs = im.labels(listSeparator.Split(typed.sigs, -1))
	}
	return note
}

// labels returns those that are spelt as some titles.
func (im *importer) labels(titles []string) []string {
	var labels []string
	for _, title := range titles {
		labels = append(labels, label.Spelt(title, im.result.Parts.Conventions.Spellings))
	}
	return append([]string{}, label.Typed(labels, "")...)
}

// blankNote returns the note that an entry which a person added starts from.
func (im *importer) blankNote(e edited) changelog.Note {
	if len(e.have) > 0 {
		return e.have[0]
	}
	edit := maps.Fields{Text: new("Text."), DoNotPublish: new(false)}.Edit(e.merge.Ref())
	alone := changelog.Merge{PullRequest: e.merge.PullRequest, Commit: e.merge.Commit}
	return changelog.Build(changelog.Input{Merges: []changelog.Merge{alone}, Edits: []changelog.Edit{edit}}, im.result.Parts.Conventions).Notes[0]
}

// notesByRef leaves out developer notes, whose text no map changes.
func notesByRef(notes []changelog.Note) map[changelog.Ref][]changelog.Note {
	byRef := map[changelog.Ref][]changelog.Note{}
	for _, note := range notes {
		if !note.Developer {
			byRef[note.Ref()] = append(byRef[note.Ref()], note)
		}
	}
	return byRef
}
