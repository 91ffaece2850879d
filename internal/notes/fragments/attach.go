package fragments

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/changelog"
)

// Attach gives each fragment to the pull request that it is named after, or else to the merge that
// added it. known are the pull requests that have been read, in the range or outside it.
func (a Added) Attach(merges []changelog.Merge, known []changelog.PullRequest) []changelog.Merge {
	merges = slices.Clone(merges)
	position := map[changelog.Ref]int{}
	for i, merge := range merges {
		position[merge.Ref()] = i
	}
	numbersBy := map[changelog.Ref][]int{}
	for _, f := range a.files {
		numbersBy[f.addedBy] = slices.Compact(append(numbersBy[f.addedBy], a.layouts.number(f.name)))
	}
	// A commit of no pull request is the one that its fragment is named after, unless the range has that too.
	isReplaced := map[changelog.Ref]bool{}
	for _, f := range a.files {
		bringer, isInRange := position[f.addedBy]
		if !isInRange {
			continue
		}
		holder := bringer
		if number := a.layouts.number(f.name); number != 0 && number != merges[bringer].Number {
			own := changelog.Ref{PR: number}
			if _, isListed := position[own]; !isListed {
				position[own] = len(merges)
				isReplaced[f.addedBy] = merges[bringer].Number == 0
				merges = append(merges, brought(number, merges[bringer], len(numbersBy[f.addedBy]) == 1, known))
			}
			holder = position[own]
			merges[bringer].IsBatch = true
			merges[bringer].Carries = slices.Compact(append(slices.Clone(merges[bringer].Carries), number))
		}
		for _, fragment := range f.fragments {
			fragment.Withdrawn = f.withdrawn
			merges[holder].Fragments = append(merges[holder].Fragments, fragment)
		}
	}
	return slices.DeleteFunc(merges, func(m changelog.Merge) bool { return isReplaced[m.Ref()] && m.Fragments == nil })
}

// brought returns the pull request of a fragment that another has brought. If that is all that the
// other brings, the number is most likely an issue's or a guess, and so the work is the other's own.
func brought(number int, bringer changelog.Merge, isAlone bool, known []changelog.PullRequest) changelog.Merge {
	merge := changelog.Merge{Commit: bringer.Commit, Time: bringer.Time, CarriedBy: bringer.Number}
	at := slices.IndexFunc(known, func(pr changelog.PullRequest) bool { return pr.Number == number })
	switch {
	case at >= 0:
		merge.PullRequest = known[at]
	case isAlone:
		merge = bringer
		merge.URL, merge.Fragments, merge.CarriedBy = "", nil, cmp.Or(bringer.CarriedBy, bringer.Number)
		merge.IsBatch, merge.Carries = false, nil
	}
	merge.Number = number
	return merge
}
