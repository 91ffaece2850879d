package changelog

import (
	"fmt"
	"slices"
)

// Revert is a pull request that undoes another in the same release.
type Revert struct{ PR, Of int }

// cancelReverts omits each change that the release takes back, with its
// revert. Where the revert has a note, only a person can tell what to publish:
// both stay, and the pair is returned.
func (rd *reader) cancelReverts(merges []Merge, readings []reading) (undecided []Revert) {
	// A backport of one pull request stands for it, unless that is in the release itself.
	position := map[int]int{}
	for i, r := range readings {
		if origins := r.blank.BackportOf; len(origins) == 1 {
			position[origins[0]] = i
		}
	}
	for i, merge := range merges {
		position[merge.Number] = i
	}
	undone := map[int]bool{}
	// Newest first, so that a revert which is itself reverted undoes nothing.
	for i, merge := range slices.Backward(merges) {
		if undone[merge.Number] {
			continue
		}
		targets := merge.reverts()
		if targets == nil {
			targets = merge.Reverts
		}
		for _, origin := range readings[i].blank.BackportOf {
			targets = append(slices.Clip(targets), rd.pulls[origin].reverts()...)
		}
		hasNote := len(readings[i].notes) > 0
		for _, target := range targets {
			j, inRange := position[target]
			if target = merges[j].Number; !inRange || j >= i || undone[target] {
				continue
			}
			undone[target] = true
			if hasNote {
				undecided = append(undecided, Revert{PR: merge.Number, Of: target})
				continue
			}
			readings[j].omit(ReasonReverted, fmt.Sprintf("#%d reverts it", merge.Number))
			readings[i].omit(ReasonReverted, fmt.Sprintf("it reverts #%d", target))
		}
	}
	return undecided
}
