package github

import (
	"context"
	"slices"
)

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

// skimNumbers reads pages while that is the cheaper way to some of the numbers, and returns the numbers that are left.
func (f *Fetcher) skimNumbers(ctx context.Context, numbers []int) ([]int, error) {
	isFound := func(number int) bool {
		_, found := f.fresh[number]
		return found
	}
	return skim(ctx, f, numbers, isFound, f.pages.savesRequests)
}

// skimCommits is skimNumbers for the commits that merged a pull request.
// Nothing tells how far away a commit is, so it gives up once the pages have cost a few requests more than they saved.
func (f *Fetcher) skimCommits(ctx context.Context, commits []string) ([]string, error) {
	const sparePages = 4
	isFound := func(commit string) bool { return f.pages.mergedBy[commit] != nil }
	spare, wanted := sparePages+1, len(commits)
	mayPay := func(left []string) bool {
		spare = min(sparePages, spare-1+wanted-len(left))
		wanted = len(left)
		return spare > 0
	}
	left, err := skim(ctx, f, commits, isFound, mayPay)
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

// skim reads one page after another, and returns the keys that are still not found.
func skim[K comparable](ctx context.Context, f *Fetcher, keys []K, isFound func(K) bool, isWorthAPage func(left []K) bool) ([]K, error) {
	const few = 2
	if f.pages == nil || f.Offline || len(keys) == 0 {
		return keys, nil
	}
	if err := f.changes.start(ctx); err != nil {
		return keys, err
	}
	left := slices.DeleteFunc(slices.Clone(keys), isFound)
	for f.pages.next != 0 && len(left) > few && isWorthAPage(left) {
		if len(left) < len(keys) {
			f.Progress(len(keys)-len(left), len(keys))
		}
		listed, err := f.pages.readNext(ctx)
		if isFatal(err) {
			return left, describeStop(err, len(left), len(keys))
		}
		if err != nil {
			break // what is left is asked for by itself
		}
		f.keep(listed)
		left = slices.DeleteFunc(left, isFound)
	}
	if len(left) < len(keys) {
		f.Progress(len(keys), len(keys)) // the requests for what is left have a count of their own
	}
	return left, nil
}
