package github

import (
	"context"
	"slices"
)

// sparePages is how many requests the search for the right pages may cost beyond asking for each pull request.
const sparePages = 4

// keep takes in every whole pull request of a page, since a later question or run may want it.
func (f *Fetcher) keep(listed []update) {
	records := map[string]cached{}
	for _, item := range listed {
		pr := item.whole
		if pr == nil || checkSize(*pr) != nil {
			continue
		}
		f.takeFresh(*pr, records)
		others := f.pages.mergedBy[pr.MergeCommit]
		if pr.MergeCommit != "" && !slices.Contains(others, pr.Number) {
			f.pages.mergedBy[pr.MergeCommit] = append(others, pr.Number)
		}
	}
	f.cache.put(records)
}

// skimNumbers reads the pages that hold several of the numbers, and returns the numbers that are left.
func (f *Fetcher) skimNumbers(ctx context.Context, numbers []int) ([]int, error) {
	isFound := func(number int) bool {
		_, found := f.fresh[number]
		return found
	}
	return skim(ctx, f, numbers, isFound, f.pages.fullest)
}

// skimCommits is skimNumbers for the commits that merged a pull request.
// Nothing tells which page has a commit, so it reads them in order.
func (f *Fetcher) skimCommits(ctx context.Context, commits []string) ([]string, error) {
	isFound := func(commit string) bool { return f.pages.mergedBy[commit] != nil }
	left, err := skim(ctx, f, commits, isFound, func([]string) int { return f.pages.firstUnread() })
	if len(left) == len(commits) {
		return left, err
	}
	records := map[string]cached{}
	for _, commit := range commits {
		if isFound(commit) {
			records[commit] = cached{Numbers: f.pages.mergedBy[commit]}
		}
	}
	f.cache.put(records)
	return left, err
}

// skim reads the pages that choose picks, until it picks 0 or pages stop paying
// for themselves. It returns the keys that are still not found.
func skim[K comparable](ctx context.Context, f *Fetcher, keys []K, isFound func(K) bool, choose func([]K) int) ([]K, error) {
	if f.pages == nil || f.Offline || len(keys) == 0 {
		return keys, nil
	}
	if err := f.changes.start(ctx); err != nil {
		return keys, err
	}
	left := slices.DeleteFunc(slices.Clone(keys), isFound)
	for spare := sparePages; spare > 0 && len(left) > worthAPage; {
		page := choose(left)
		if page == 0 {
			break
		}
		if len(left) < len(keys) {
			f.Progress(len(keys)-len(left), len(keys))
		}
		listed, err := f.pages.read(ctx, page)
		if isFatal(err) {
			return left, describeStop(err, len(left), len(keys))
		}
		if err != nil {
			break // what is left is asked for by itself
		}
		f.keep(listed)
		before := len(left)
		left = slices.DeleteFunc(left, isFound)
		// The page cost one request, and saved one for each key that it held.
		saved := before - len(left)
		spare = min(sparePages, spare-1+saved)
	}
	if len(left) < len(keys) {
		f.Progress(len(keys), len(keys)) // the requests for what is left have a count of their own
	}
	return left, nil
}
