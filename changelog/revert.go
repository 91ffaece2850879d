package changelog

import (
	"fmt"
	"slices"
	"strings"
)

// Revert is a pull request that undoes another in the same release.
type Revert struct{ PR, Of int }

// cancelReverts omits each change that the release takes back, and its revert
// too. If the revert has a note, only a person can tell what to publish, so
// both stay and the pair is returned.
func (rd *reader) cancelReverts(merges []Merge, readings []reading) (undecided []Revert) {
	position := positions(merges, readings)
	undone := map[int]bool{} // by position
	// Going from newest to oldest means that a revert which is itself reverted undoes nothing.
	for i, merge := range slices.Backward(merges) {
		if undone[i] {
			continue
		}
		hasNote := slices.ContainsFunc(readings[i].notes, Note.isDeliberate)
		for _, target := range rd.revertTargets(merges[:i+1], readings[i].blank.BackportOf) {
			at, inRelease := position[target]
			if !inRelease || at >= i || undone[at] {
				continue
			}
			undone[at] = true
			reverted := merges[at] // the target itself, or its backport
			if hasNote {
				undecided = append(undecided, Revert{PR: merge.Number, Of: reverted.Number})
				continue
			}
			readings[at].omit(ReasonReverted, fmt.Sprintf("%s reverts it", merge.Ref()))
			readings[i].omit(ReasonReverted, fmt.Sprintf("it reverts %s", reverted.Ref()))
		}
	}
	return undecided
}

// isDeliberate reports whether someone chose to write the note. Every revert has a title.
func (n Note) isDeliberate() bool { return n.From != FromTitles || n.Edited }

// positions maps each pull request and commit to the index of the merge that brought its
// change. That is its own merge, or else a backport of it and of nothing else.
func positions(merges []Merge, readings []reading) map[Ref]int {
	position := map[Ref]int{}
	for i, r := range readings {
		if originals := r.blank.BackportOf; len(originals) == 1 {
			position[Ref{PR: originals[0]}] = i
		}
	}
	for i, merge := range merges {
		position[merge.Ref()] = i
	}
	return position
}

// revertTargets returns what the last of some merges undoes. What a pull request
// says wins over what its commits say, and that over a title that it quotes. A
// backport also undoes what its originals do.
func (rd *reader) revertTargets(merges []Merge, originals []int) []Ref {
	merge := merges[len(merges)-1]
	numbers := merge.reverts()
	if numbers == nil {
		numbers = slices.Clone(merge.Reverts)
	}
	for _, original := range originals {
		numbers = append(numbers, rd.pulls[original].reverts()...)
	}
	var targets []Ref
	for _, number := range numbers {
		targets = append(targets, Ref{PR: number})
	}
	for _, commit := range merge.RevertsCommits {
		targets = append(targets, Ref{Commit: commit})
	}
	// A commit that names what it reverts has been looked for already, and was not found whole.
	if targets != nil || !rd.Reads(FromTitles) || strings.Contains(merge.Message+merge.Body, "This reverts commit") {
		return targets
	}
	return titled(merge.revertedTitle(), merges[:len(merges)-1])
}

// titled returns the last of some merges that has a title, if any has.
func titled(title string, merges []Merge) []Ref {
	if title == "" {
		return nil
	}
	for _, merge := range slices.Backward(merges) {
		if merge.Title == title {
			return []Ref{merge.Ref()}
		}
	}
	return nil
}
