package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/english"
)

// edit returns a note as the draft has it, and says what was done to it.
func (d *draft) edit(l listing, base changelog.Note) (changelog.Note, []string) {
	note := base
	var was file.Entry
	if l.note != nil && len(l.fresh) > 0 {
		note = *l.note
		was = l.fresh[0].Content()
	}
	var changes []string
	if was.PR == 0 {
		changes = append(changes, "added")
	}
	did := func(change string) {
		if was.PR != 0 {
			changes = append(changes, change)
		}
	}
	if !slices.Equal(headings(l.edited), headings(l.fresh)) {
		note = d.move(note, l.edited)
		did("moved to " + english.List(headings(l.edited)))
	}
	// Of several copies, the first that a person changed counts.
	at := slices.IndexFunc(l.edited, func(e placed) bool { return !d.wasWritten(e) && (d.section.HasStamp() || e.Content() != was) })
	if at < 0 {
		return note, changes
	}
	entry := l.edited[at].entry
	if l.edited[at].Content().Text != was.Text {
		note.Text = entry.Text
		note.Verbatim = true
		did("reworded")
	}
	if entry.Author != was.Author && entry.Author != "" {
		note.Author = entry.Author
		did("credited to @" + note.Author)
	}
	if entry.SIGs != was.SIGs {
		note.SIGs = d.labels(listSeparator.Split(entry.SIGs, -1))
		did("given other SIGs")
	}
	return note, changes
}

var listSeparator = regexp.MustCompile(`,? and |, `)

// headings returns, sorted, the headings that some entries are under.
func headings(entries []placed) []string {
	var texts []string
	for _, e := range entries {
		text := e.Under
		if e.part == urgent {
			text = "the urgent notes"
		}
		texts = append(texts, text)
	}
	slices.Sort(texts)
	return texts
}

// move gives a note the labels that put it where its entries are.
func (d *draft) move(note changelog.Note, entries []placed) changelog.Note {
	note.ActionRequired = entries[0].part == urgent
	if entries[0].part != ordinary {
		return note
	}
	titles := slices.DeleteFunc(headings(entries), func(title string) bool {
		return title == d.parts.Conventions.Headings.Uncategorized || strings.HasPrefix(title, "Changes by ")
	})
	switch d.groupBy() {
	case "sig":
		for i, title := range titles {
			titles[i] = strings.TrimPrefix(title, "SIG ")
		}
		note.SIGs = d.labels(titles)
	case "area":
		note.Areas = d.labels(titles)
	default:
		note.Kinds = d.kinds(note, titles)
	}
	return note
}

// kinds returns those that put a note under a title, or under none.
func (d *draft) kinds(note changelog.Note, titles []string) []string {
	if len(titles) == 0 {
		return []string{}
	}
	wanted := d.labels(titles)
	if section := sectionTitled(d.parts.Conventions, titles[0]); section != nil {
		wanted = section.Kinds
	}
	if slices.Contains(wanted, note.Kind) {
		return note.Kinds
	}
	for _, kind := range wanted {
		if slices.Contains(note.Kinds, kind) {
			return []string{kind}
		}
	}
	return wanted[:min(1, len(wanted))]
}

// labels returns the labels that are spelt as some titles.
func (d *draft) labels(titles []string) []string {
	var labels []string
	for _, title := range titles {
		labels = append(labels, label.Spelt(title, d.parts.Conventions.Spellings))
	}
	return label.Typed(labels, "")
}
