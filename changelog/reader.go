package changelog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/titles"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// reading is what one pull request adds to a release: notes, or the reason why it has none.
type reading struct {
	// blank is a note with every field except its text. New notes start as copies of it.
	blank Note
	notes []Note
	// reason and detail say why there are no notes. They mean nothing while there are some.
	reason Reason
	detail string
	// isBreaking is set if its title or a footer says so.
	isBreaking bool
}

// omit drops every note, and records why.
func (r *reading) omit(reason Reason, detail string) {
	r.notes = nil
	r.reason = reason
	r.detail = detail
}

// add appends a note, unless it repeats a recent one, as a block that was pasted twice does.
func (r *reading) add(note Note) {
	const lookBack = 50 // keeps a body with thousands of blocks from taking quadratic time
	recent := r.notes[max(0, len(r.notes)-lookBack):]
	if !slices.ContainsFunc(recent, func(n Note) bool { return n.Text == note.Text }) {
		r.notes = append(r.notes, note)
	}
}

// isOpen reports whether the next source of notes may still give it a note.
func (r *reading) isOpen() bool { return r.reason == ReasonNoNote }

// settle ends the search for notes, unless those that were found all mean none.
// An edit's text then starts from the first of them.
func (r *reading) settle() {
	if len(r.notes) == 0 {
		r.omit(ReasonNone, "its note is of a kind that means none")
		return
	}
	r.reason, r.detail = "", ""
	first := r.notes[0]
	r.blank.Kinds = first.Kinds
	r.blank.Feature = first.Feature
	r.blank.From = first.From
	r.blank.Scope = first.Scope
	r.blank.Issues = first.Issues
	r.blank.Fields = first.Fields
	r.blank.Developer = !slices.ContainsFunc(r.notes, func(n Note) bool { return !n.Developer })
}

// reader reads pull requests together with their originals and their edits.
type reader struct {
	Conventions
	// pulls and done are keyed by the number of the pull request.
	pulls map[int]Merge
	done  map[int]reading
	edits map[Ref][]Edit
	// skipped are the compiled Titles.Skip.
	skipped []*regexp.Regexp
}

var releaseNumber = regexp.MustCompile(`\d+(?:\.\d+)+`)

func newReader(in Input, edits []Edit, conventions Conventions) *reader {
	rd := &reader{
		Conventions: conventions,
		pulls:       map[int]Merge{},
		done:        map[int]reading{},
		edits:       editsByRef(edits, conventions.Labels),
	}
	for _, pr := range in.Originals {
		rd.pulls[pr.Number] = Merge{PullRequest: pr}
	}
	for _, merge := range in.Merges {
		rd.pulls[merge.Number] = merge
	}
	version := releaseNumber.FindString(in.Version)
	for _, pattern := range conventions.Titles.Skip {
		if strings.Contains(pattern, "{version}") && version == "" {
			continue
		}
		pattern = strings.ReplaceAll(pattern, "{version}", `\bv?`+regexp.QuoteMeta(version)+`(?:-[\w.]+)?\b`)
		// Validate reports a broken pattern.
		if compiled, err := regexp.Compile("(?i)" + pattern); err == nil {
			rd.skipped = append(rd.skipped, compiled)
		}
	}
	return rd
}

func (rd *reader) readAll(merges []Merge) []reading {
	readings := make([]reading, len(merges))
	for i, merge := range merges {
		readings[i] = rd.resolve(merge)
	}
	return readings
}

// resolve reads a pull request, adds what it inherits as a backport, and applies its edits.
func (rd *reader) resolve(m Merge) reading {
	if r, ok := rd.done[m.Number]; ok && m.Number != 0 {
		return r
	}
	originals := m.BackportOf()
	titleWaits := rd.leavesTitleToOriginals(m, originals)
	r := rd.read(m, titleWaits)
	// Storing it early ends the recursion when two backports name each other.
	rd.done[m.Number] = r
	if m.IsBatch && len(r.notes) == 0 {
		r.omit(ReasonDuplicate, batchDetail(m))
	}
	if originals != nil {
		r = rd.inherit(m.PullRequest, r, originals)
	}
	if titleWaits && r.isOpen() && len(r.notes) == 0 {
		rd.readTitle(&r, m)
	}
	r = rd.applyEdits(m, r)
	rd.done[m.Number] = r
	return r
}

// read returns what a pull request says itself, from the first source of notes that says anything.
func (rd *reader) read(m Merge, skipTitle bool) reading {
	description := rd.describe(m.PullRequest)
	r := reading{blank: rd.blankNote(m, description)}
	r.omit(ReasonNoNote, "it has no note")
	if m.hasLabel(rd.Labels.None) {
		r.omit(ReasonNone, "it has the label "+rd.Labels.None)
	}
	for _, from := range rd.from() {
		switch {
		case !r.isOpen(), m.IsBatch && m.Fragments == nil:
		case from == FromBlocks:
			rd.readBlocks(&r, description)
		case from == FromFragments:
			rd.readFragments(&r, m, description)
		case from == FromTitles && !skipTitle:
			rd.readTitle(&r, m)
		}
	}
	rd.markBreaking(&r, m)
	if rd.DeveloperNotes && !m.IsBatch {
		r.addDeveloperNotes(body.Texts(description.DeveloperNotes))
	}
	return r
}

// markBreaking makes a block or a fragment urgent if it says that it is breaking, or its pull request does.
func (rd *reader) markBreaking(r *reading, m Merge) {
	if rd.OnlyActionRequired || m.IsBatch {
		return
	}
	// Of several notes, only their own texts or kinds can tell which one breaks.
	r.isBreaking = len(r.notes) <= 1 && rd.isBreaking(m, rd.parseTitle(m.PullRequest))
	for i, note := range r.notes {
		if note.From != FromTitles && (r.isBreaking || titles.SaysBreaking(note.Text)) {
			_, isDenied := body.Urgency(note.Text)
			r.notes[i].ActionRequired = !isDenied
		}
	}
}

func batchDetail(m Merge) string {
	if len(m.Carries) == 0 {
		return "what it brings is listed by itself"
	}
	return "what it brings is listed under " + english.Numbers(m.Carries)
}

func (c Conventions) describe(pr PullRequest) body.Body {
	return body.Parse(pr.Body, body.Fences(c.Fences))
}

func (c Conventions) blankNote(m Merge, description body.Body) Note {
	pr := m.PullRequest
	note := Note{
		Commit:         m.Commit,
		Labels:         pr.Labels,
		PR:             pr.Number,
		Author:         c.AuthorOf(m),
		URL:            pr.URL,
		Kinds:          description.Labels(pr.Labels, "kind", c.Labels.Kind),
		SIGs:           description.Labels(pr.Labels, "sig", c.Labels.SIG),
		Areas:          description.Labels(pr.Labels, "area", c.Labels.Area),
		ActionRequired: pr.hasLabel(c.Labels.ActionRequired),
		Links:          []Link{},
	}
	if !inert.IsSafeURL(note.URL) {
		note.URL = ""
	}
	note.Feature = slices.Contains(note.Kinds, "feature")
	for _, link := range description.Links() {
		note.Links = append(note.Links, Link(link))
	}
	return note
}

// meaning returns a note with what some word of the conventions says of it. It
// reports false if the word says that there is no note.
func (n Note) meaning(word string) (Note, bool) {
	switch word {
	case "":
	case None:
		return n, false
	case Urgent:
		n.ActionRequired = true
	default:
		n.Kinds = []string{word}
		n.Feature = word == "feature"
	}
	return n, true
}

// category returns the meaning of a kind as a fragment or a fence writes it.
func (c Conventions) category(kind string) string {
	words := english.Words(strings.ToLower(kind))
	word := strings.Join(words, "-")
	meaning := cmp.Or(c.Categories[strings.ToLower(kind)], c.Categories[word])
	if meaning == "" && len(words) > 0 && words[0] == "breaking" {
		return Urgent
	}
	return cmp.Or(meaning, word)
}

// withText sets the text of a note. If the text says whether action is
// required, that overrules the label.
func (n Note) withText(text string) Note {
	n.Text = text
	required, denied := body.Urgency(text)
	switch {
	case required:
		n.ActionRequired = true
		n.Text = body.CutUrgency(text)
	case denied:
		n.ActionRequired = false
	}
	return n
}
