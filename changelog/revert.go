package changelog

import (
	"fmt"
	"slices"
)

// Revert is a pull request that undoes another in the same release.
type Revert struct{ PR, Of int }

// cancelReverts omits each change that the release takes back, and its revert
// too. If the revert has a note, only a person can tell what to publish, so
// both stay and the pair is returned.
func (rd *reader) cancelReverts(merges []Merge, readings []reading) (undecided []Revert) {
	position := positions(merges, readings)
	undone := map[int]bool{}
	// Going from newest to oldest means that a revert which is itself reverted undoes nothing.
	for i, merge := range slices.Backward(merges) {
		if undone[merge.Number] {
			continue
		}
		hasNote := len(readings[i].notes) > 0
		for _, target := range rd.revertTargets(merge, readings[i].blank.BackportOf) {
			at, inRelease := position[target]
			if !inRelease || at >= i {
				continue
			}
			reverted := merges[at].Number // the target itself, or its backport
			if undone[reverted] {
				continue
			}
			undone[reverted] = true
			if hasNote {
				undecided = append(undecided, Revert{PR: merge.Number, Of: reverted})
				continue
			}
			readings[at].omit(ReasonReverted, fmt.Sprintf("#%d reverts it", merge.Number))
			readings[i].omit(ReasonReverted, fmt.Sprintf("it reverts #%d", reverted))
		}
	}
	return undecided
}

// positions maps each pull request to the index of the merge that brought its
// change. That is its own merge, or else a backport of it and of nothing else.
func positions(merges []Merge, readings []reading) map[int]int {
	position := map[int]int{}
	for i, r := range readings {
		if originals := r.blank.BackportOf; len(originals) == 1 {
			position[originals[0]] = i
		}
	}
	for i, merge := range merges {
		position[merge.Number] = i
	}
	return position
}

// revertTargets returns the pull requests that a merge undoes. What the pull
// request says wins over what its commits say. A backport also undoes what its
// originals do.
func (rd *reader) revertTargets(merge Merge, originals []int) []int {
	targets := merge.reverts()
	if targets == nil {
		targets = slices.Clone(merge.Reverts)
	}
	for _, original := range originals {
		targets = append(targets, rd.pulls[original].reverts()...)
	}
	return targets
}
