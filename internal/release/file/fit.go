package file

import (
	"fmt"
	"slices"
	"sort"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// Fit renders a release in at most limit bytes by leaving out whole entries:
// first the dependencies, then notes from the last kind up, then gate changes.
// Urgent notes and security information always stay. full is where the rest can be read.
func Fit(release changelog.Release, conventions changelog.Conventions, limit int, full string, render func(changelog.Release) ([]byte, error)) ([]byte, error) {
	if whole, err := render(release); err != nil || len(whole) <= limit {
		return whole, err
	}
	priority := func(note changelog.Note) int {
		if note.ActionRequired {
			return -1
		} else if i := slices.IndexFunc(conventions.Sections, func(s changelog.Section) bool { return slices.Contains(s.Kinds, note.Kind) }); i >= 0 {
			return i
		}
		return len(conventions.Sections)
	}
	notes := slices.SortedStableFunc(slices.Values(release.Notes), func(a, b changelog.Note) int { return priority(a) - priority(b) })
	ordinary := len(slices.DeleteFunc(slices.Clone(notes), func(n changelog.Note) bool { return n.ActionRequired }))
	without := func(cut int) ([]byte, error) {
		short := release
		short.Dependencies, short.Notes = changelog.Dependencies{}, notes[:len(notes)-min(cut, ordinary)]
		short.Gates = release.Gates[:len(release.Gates)-max(0, cut-ordinary)]
		text, err := render(short)
		return fmt.Appendf(text, "\n---\n\nThis is too long for GitHub, so it leaves out any dependency changes and %s. Read %s.\n",
			english.Count(cut, "more change"), inert.Link("the full changelog", full)), err
	}
	most := ordinary + len(release.Gates)
	text, err := without(sort.Search(most, func(cut int) bool { text, err := without(cut); return err != nil || len(text) <= limit }))
	if err == nil && len(text) > limit {
		err = fmt.Errorf("the urgent, security and hand-written sections alone take %d bytes, and GitHub allows %d; shorten them", len(text), limit)
	}
	return text, err
}
