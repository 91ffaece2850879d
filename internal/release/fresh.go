package release

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/release/merge"
)

// Subjects names the notes of a release for the merge.
type Subjects struct {
	identities map[changelog.Ref]string
	// Notes holds each note by its subject.
	Notes  map[merge.Subject]changelog.Note
	byNote map[noteKey]merge.Subject
}

type noteKey struct {
	ref  changelog.Ref
	text string
}

// SubjectsOf names some notes that were made from these parts.
func (p Parts) SubjectsOf(notes []changelog.Note) Subjects {
	s := Subjects{identities: map[changelog.Ref]string{}, Notes: map[merge.Subject]changelog.Note{}, byNote: map[noteKey]merge.Subject{}}
	for _, m := range p.Input.Merges {
		if m.Number == 0 {
			s.identities[m.Ref()] = m.Identity
		}
	}
	count := map[changelog.Ref]int{}
	for _, note := range notes {
		subject := merge.Subject{Name: s.Name(note.Ref()), Nth: count[note.Ref()]}
		count[note.Ref()]++
		s.Notes[subject] = note
		s.byNote[noteKey{note.Ref(), note.Text}] = subject
	}
	return s
}

// Name returns "#12", or what a commit is known by even after a rebase.
func (s Subjects) Name(ref changelog.Ref) string { return cmp.Or(s.identities[ref], ref.String()) }

// Of returns a note's subject.
func (s Subjects) Of(note changelog.Note) merge.Subject {
	return s.byNote[noteKey{note.Ref(), note.Text}]
}

// Fresh renders a release for the merge. A date that is not zero replaces its own.
func (r Renderer) Fresh(parts Parts, release changelog.Release, date time.Time) (merge.Fresh, error) {
	r = r.under(parts.Conventions)
	release.Date = cmp.Or(date, release.Date)
	text, spans, err := render.Trace(r.templateName, r.template, release, r.layout)
	if err != nil {
		return merge.Fresh{}, err
	}
	fresh := merge.Fresh{Lines: merge.Lines(strings.TrimRight(string(text), "\n") + "\n"), Groups: r.groups(release)}
	parts.addOrigins(&fresh, release, spans)
	r.addInputs(&fresh, release)
	later := release
	later.Date = release.Date.AddDate(1, 1, 1)
	if other, _ := r.markdown(later); string(other) != string(text) {
		fresh.Date = release.Date
	}
	return fresh, nil
}

// addOrigins records which notes each rendered line shows, and which notes the maps have changed or dropped.
func (p Parts) addOrigins(fresh *merge.Fresh, release changelog.Release, spans []render.Span) {
	edited := p.SubjectsOf(release.Notes)
	authored := release.Notes
	if len(p.Input.Edits) > 0 {
		authored = p.WithEdits(nil).Release().Notes
	}
	// A note counts as urgent if its author made it so, even where a map says otherwise.
	// Otherwise a run without that map would see it as newly urgent.
	unedited := p.SubjectsOf(authored)
	for _, span := range spans {
		origin := merge.Origin{}
		if span.Name != "" {
			origin.About = []merge.Subject{{Name: span.Name}}
		}
		if slices.ContainsFunc(release.CVEs, func(cve changelog.CVE) bool { return cve.ID == span.Name }) {
			origin.Urgent, origin.Input = true, merge.Map
		}
		for _, note := range span.Notes {
			subject := edited.Of(note)
			isBesideOriginal := edited.Notes[merge.Subject{Name: subject.Name, Nth: subject.Nth + 1}].SinceEdit
			origin.About = append(origin.About, subject)
			origin.Urgent = origin.Urgent || note.ActionRequired || unedited.Notes[subject].ActionRequired && !isBesideOriginal
			if note.Edited {
				origin.Input = merge.Map
			}
		}
		// Spans come innermost first, and the outermost counts.
		for i := span.First; i <= span.Last && i < len(fresh.Lines); i++ {
			fresh.Lines[i].Origin = origin
		}
	}
	for _, note := range authored {
		subject := unedited.Of(note)
		if _, isPublished := edited.Notes[subject]; !isPublished {
			fresh.Dropped = append(fresh.Dropped, merge.Origin{About: []merge.Subject{subject}, Urgent: note.ActionRequired, Input: merge.Map})
			fresh.Mapped = append(fresh.Mapped, subject.Name)
		}
	}
	fresh.Mapped = append(fresh.Mapped, p.mapped(edited)...)
}

// mapped returns the name of each pull request, commit and CVE that has a map, even if the release no longer lists it.
func (p Parts) mapped(subjects Subjects) []string {
	var names []string
	numbers := map[int]bool{}
	for _, edit := range p.Input.Edits {
		numbers[edit.PR] = true
		names = append(names, cmp.Or(edit.Identity, changelog.Ref{PR: edit.PR}.String()))
		if edit.CVE != nil {
			names = append(names, edit.CVE.ID)
		}
	}
	for _, m := range p.Input.Merges {
		isFor := func(edit changelog.Edit) bool { return edit.PR == 0 && strings.HasPrefix(m.Commit, edit.Commit) }
		inherits := slices.ContainsFunc(m.BackportOf(), func(number int) bool { return numbers[number] })
		if inherits || numbers[0] && slices.ContainsFunc(p.Input.Edits, isFor) {
			names = append(names, subjects.Name(m.Ref()))
		}
	}
	return names
}

// addInputs marks the lines that come from the highlights, the known issues or the downloads,
// so that a later run which is not given those keeps them. It finds them by rendering without each.
func (r Renderer) addInputs(fresh *merge.Fresh, release changelog.Release) {
	mark := func(input merge.Input, without changelog.Release) {
		fresh.Inputs = append(fresh.Inputs, input)
		text, _ := r.markdown(without) // if the template cannot do without, all of it needs the input
		others := map[string]bool{"": true}
		for line := range strings.Lines(string(text)) {
			others[strings.TrimSpace(line)] = true
		}
		for i, line := range fresh.Lines {
			if !others[strings.TrimSpace(line.Text)] {
				fresh.Lines[i].Input = input
			}
		}
	}
	if without := release; release.Highlights != "" {
		without.Highlights = ""
		mark(merge.Highlights, without)
	}
	if without := release; release.KnownIssues != "" {
		without.KnownIssues = ""
		mark(merge.KnownIssues, without)
	}
	if without := release; len(release.Downloads) > 0 {
		without.Downloads = nil
		mark(merge.Artifacts, without)
	}
}

func (r Renderer) groups(release changelog.Release) []string {
	headings := r.layout.Conventions.Headings
	titles := []string{headings.Urgent, headings.Uncategorized}
	for _, section := range r.layout.Conventions.Sections {
		titles = append(titles, section.Title)
	}
	for _, section := range render.NewPage(release, r.layout).Sections {
		titles = append(titles, section.Title)
	}
	return titles
}
