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
func Fit(
	release changelog.Release,
	conventions changelog.Conventions,
	limit int,
	full string,
	render func(changelog.Release) ([]byte, error),
) ([]byte, error) {
	whole, err := render(release)
	if err != nil {
		return nil, err
	}
	if len(whole) <= limit {
		return whole, nil
	}

	release.Notes = byImportance(release.Notes, conventions)
	renderWithout := func(cut int) ([]byte, error) {
		text, err := render(withoutLast(release, cut))
		if err != nil {
			return nil, err
		}
		const notice = "\n---\n\nThis is too long for GitHub, so it leaves out any dependency changes and %s. Read %s.\n"
		return fmt.Appendf(text, notice, english.Count(cut, "more change"), inert.Link("the full changelog", full)), nil
	}
	// The search finds the smallest cut that fits, or else ends at the largest.
	largestCut := countOrdinary(release.Notes) + len(release.Gates)
	cut := sort.Search(largestCut, func(cut int) bool {
		text, err := renderWithout(cut)
		return err != nil || len(text) <= limit // an error comes up again below
	})
	text, err := renderWithout(cut)
	if err != nil {
		return nil, err
	}
	if len(text) > limit {
		return nil, fmt.Errorf("the urgent, security and hand-written sections alone take %d bytes, and GitHub allows %d; shorten them",
			len(text), limit)
	}
	return text, nil
}

// byImportance returns the urgent notes, then the others in the order of their sections.
func byImportance(notes []changelog.Note, conventions changelog.Conventions) []changelog.Note {
	rank := func(note changelog.Note) int {
		if note.ActionRequired {
			return -1
		}
		for i, section := range conventions.Sections {
			if slices.Contains(section.Kinds, note.Kind) {
				return i
			}
		}
		return len(conventions.Sections)
	}
	sorted := slices.Clone(notes)
	slices.SortStableFunc(sorted, func(a, b changelog.Note) int { return rank(a) - rank(b) })
	return sorted
}

// withoutLast leaves out the dependencies and cut more entries: the last notes
// that are not urgent, then the last gate changes. The notes must be sorted by importance.
func withoutLast(release changelog.Release, cut int) changelog.Release {
	cutNotes := min(cut, countOrdinary(release.Notes))
	cutGates := cut - cutNotes
	release.Dependencies = changelog.Dependencies{}
	release.Notes = release.Notes[:len(release.Notes)-cutNotes]
	release.Gates = release.Gates[:len(release.Gates)-cutGates]
	return release
}

// countOrdinary returns how many notes are not urgent.
func countOrdinary(notes []changelog.Note) int {
	count := 0
	for _, note := range notes {
		if !note.ActionRequired {
			count++
		}
	}
	return count
}
