package changelog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/notes/body"
)

func (rd *reader) readFragments(r *reading, m Merge, description body.Body) {
	sound := slices.DeleteFunc(slices.Clone(m.Fragments), func(f Fragment) bool { return f.Withdrawn || f.Fault != "" })
	if len(sound) == 0 {
		r.omit(rd.whyNoFragment(m, description))
		return
	}
	for _, fragment := range sound {
		note := r.blank
		if fragment.Kind == "" {
			note = rd.classify(note, m, rd.parseTitle(m.PullRequest))
		}
		note, isNote := note.withText(fragment.Text).meaning(rd.category(fragment.Kind))
		note.From = FromFragments
		note.Scope = fragment.Scope
		note.Issues = fragment.Issues
		note.Fields = fragment.Fields
		note.Developer = fragment.Developer
		note.VersionStep = fragment.VersionStep
		note.ActionRequired = note.ActionRequired || fragment.VersionStep == "major"
		note.Author = cmp.Or(note.Author, fragment.Author)
		// What a commit or another pull request says of the author is a guess, and a name in the file's path is not.
		if fragment.Author != "" && (m.CarriedBy != 0 || m.BackportOf() != nil) {
			note.Author = fragment.Author
		}
		if isNote && !body.IsNone(fragment.Text) {
			r.add(note)
		}
	}
	r.settle()
}

func (rd *reader) whyNoFragment(m Merge, description body.Body) (Reason, string) {
	if i := slices.IndexFunc(m.Fragments, func(f Fragment) bool { return !f.Withdrawn }); i >= 0 {
		broken := m.Fragments[i]
		return ReasonUnreadable, fmt.Sprintf("%s:%d: %s", broken.File, broken.Line, broken.Fault)
	}
	if len(m.Fragments) > 0 {
		return ReasonWithdrawn, m.Fragments[0].File + " was deleted with no release"
	}
	if name := rd.noneLabel(m.PullRequest); name != "" {
		return ReasonNone, "it has the label " + name
	}
	if isLast := rd.From[len(rd.From)-1] == FromFragments; !isLast {
		return ReasonNoNote, "it adds no fragment"
	}
	title := rd.parseTitle(m.PullRequest)
	reason, _ := rd.whyNoTitle(m, title)
	isChore := slices.Equal(title.Meanings, []string{"cleanup"}) || slices.Equal(title.Meanings, []string{"documentation"})
	switch {
	case description.SaysNone:
		return ReasonNone, "its note says NONE"
	case m.CarriedBy != 0:
		return ReasonNone, fmt.Sprintf("#%d brought it, and no fragment is named after it", m.CarriedBy)
	case reason == ReasonNone, isChore && !rd.isBreaking(m, title), rd.IsDependencyBot(m.PullRequest):
		return ReasonNone, "it adds no fragment, and its title or author says that it needs none"
	}
	return ReasonNoNote, "it adds no fragment"
}
