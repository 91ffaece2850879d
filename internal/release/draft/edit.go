package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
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
	if was.Refs == "" {
		changes = append(changes, "added")
	}
	did := func(change string) {
		if was.Refs != "" {
			changes = append(changes, change)
		}
	}
	if !slices.Equal(d.headings(l.edited), d.headings(l.fresh)) {
		note = d.move(note, l.edited)
		did("moved to " + english.List(d.headings(l.edited)))
	}
	// Of several copies, the first that a person changed counts.
	at := slices.IndexFunc(l.edited, func(e placed) bool { return !d.wasWritten(e) && (d.section.HasStamp() || e.Content() != was) })
	if at < 0 {
		return note, changes
	}
	entry := l.edited[at].entry
	// Entries fold by their text, so one that credits others than before needs its text pinned.
	if l.edited[at].Content().Text != was.Text || entry.Refs != was.Refs {
		note = d.reword(note, entry.Text)
		did("reworded")
	}
	if authors := strings.Fields(entry.Authors); entry.Authors != was.Authors && len(authors) > 0 && !slices.Contains(authors, note.Author) {
		note.Author = authors[0]
		did("credited to @" + note.Author)
	}
	if entry.SIGs != was.SIGs {
		note.SIGs = d.labels(listSeparator.Split(entry.SIGs, -1))
		did("given other SIGs")
	}
	return note, changes
}

var listSeparator = lazyregexp.New(`,? and |, `)

func scopePrefix(note changelog.Note) string {
	if note.Scope == "" {
		return ""
	}
	return inert.Plain(note.Scope) + ": "
}

// reword gives a note an entry's text, which starts with its scope unless a person has changed that.
func (d *draft) reword(note changelog.Note, text string) changelog.Note {
	note.Verbatim = true
	note.Text = text
	if slices.Contains(d.levels(), "scope") && !note.ActionRequired {
		return note
	}
	rest, hasScope := strings.CutPrefix(text, scopePrefix(note))
	note.Text = rest
	if !hasScope {
		note.Scope = ""
	}
	return note
}

// path returns an entry's heading at each level of the grouping.
func (d *draft) path(e placed) []string {
	path := slices.DeleteFunc([]string{e.Above, e.Under}, func(title string) bool { return title == "" || strings.HasPrefix(title, "Changes by ") })
	return path[max(0, len(path)-len(d.levels())):]
}

// headings returns, sorted, the headings that some entries are under.
func (d *draft) headings(entries []placed) []string {
	var texts []string
	for _, e := range entries {
		text := strings.Join(d.path(e), ", ")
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
	for i, level := range d.levels() {
		var titles []string
		for _, e := range entries {
			if path := d.path(e); i < len(path) && path[i] != d.parts.Conventions.Headings.Uncategorized {
				titles = append(titles, strings.TrimPrefix(path[i], "SIG "))
			}
		}
		switch level {
		case "sig":
			note.SIGs = d.labels(titles)
		case "area":
			note.Areas = d.labels(titles)
		case "scope":
			note.Scope = strings.ReplaceAll(cmp.Or(titles...), `\`, "")
		default:
			note.Kinds = d.kinds(note, titles)
		}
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
