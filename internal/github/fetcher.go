package github

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/gatelog/gatelog/changelog"
)

// api is GraphQL or REST.
type api interface {
	batchSize() int
	// afford refuses to start on more requests than the quota has left.
	afford(requests int) error
	byNumber(ctx context.Context, numbers []int) (map[int]lookup, error)
	byCommit(ctx context.Context, commits []string) (map[string]lookup, error)
	// updates returns one page of pull requests, most recently updated first, and the next page's cursor.
	updates(ctx context.Context, cursor string, size int) (updates []update, next string, err error)
}

// FetchOptions configures a Fetcher.
type FetchOptions struct {
	// CacheDir is empty for no cache on disk.
	CacheDir string
	// Offline answers from the cache alone, and Refresh never from it.
	Offline, Refresh bool
	Progress         func(done, total int)
}

// Fetcher reads many pull requests, through a cache that it keeps current.
type Fetcher struct {
	FetchOptions
	api     api
	cache   *cache
	changes changeLog
	// fresh holds what was fetched or checked in this run.
	fresh map[int]changelog.PullRequest
	// A query by commit is heavier than one by number, so each has its own size.
	numberSizes, commitSizes *sizer
	// pages is nil where there is a token.
	pages *pages
}

// Fetcher returns a Fetcher that uses GraphQL if the client has a token, and REST otherwise.
func (c *Client) Fetcher(o FetchOptions) *Fetcher {
	f := &Fetcher{
		FetchOptions: o,
		api:          graphQLAPI{c},
		cache:        c.openCache(o.CacheDir),
		fresh:        map[int]changelog.PullRequest{},
	}
	if c.transport.token == "" {
		f.api = restAPI{c}
		f.pages = &pages{api: restAPI{c}, next: 1, mergedBy: map[string][]int{}}
	}
	f.numberSizes, f.commitSizes = newSizer(f.api.batchSize()), newSizer(f.api.batchSize())
	f.changes = changeLog{api: f.api, keep: f.keep, updated: map[int]time.Time{}}
	return f
}

// Prepare starts the check of the cache, so that GitHub works on it while the caller reads git.
// With no token it does not, since each request then counts, and this one may not be needed.
func (f *Fetcher) Prepare(ctx context.Context) {
	hasToken := f.pages == nil
	if hasToken && !f.Offline && len(f.cache.lines) > 0 {
		f.changes.askEarly(ctx)
	}
}

// ByNumber returns the pull requests that exist, and why each of the rest
// could not be read. A number in neither map is no pull request.
func (f *Fetcher) ByNumber(ctx context.Context, numbers []int) (map[int]changelog.PullRequest, map[int]error, error) {
	stale, err := f.takeFromCache(ctx, numbers)
	if err != nil {
		return nil, nil, err
	}
	stale, err = f.skimNumbers(ctx, stale)
	if err != nil {
		return nil, nil, err
	}
	failed, err := fetch(ctx, f, stale, f.api.byNumber, f.numberSizes, numberEntry)
	found := map[int]changelog.PullRequest{}
	for _, number := range numbers {
		if pr, ok := f.fresh[number]; ok {
			found[number] = pr
		}
	}
	return found, failed, err
}

// takeFromCache moves into fresh what the cache has right, and returns the numbers to fetch.
func (f *Fetcher) takeFromCache(ctx context.Context, numbers []int) (stale []int, err error) {
	unchecked := map[int]cached{}
	for _, number := range numbers {
		if _, ok := f.fresh[number]; ok {
			continue
		}
		record, inCache := f.cache.get(strconv.Itoa(number))
		checkable := record.Pull != nil && !record.Current.IsZero()
		switch {
		case !inCache:
			stale = append(stale, number)
		case f.Offline:
			if record.Pull != nil {
				f.fresh[number] = *record.Pull
			}
		case checkable && !f.Refresh:
			unchecked[number] = record
		default:
			stale = append(stale, number)
		}
	}
	changed, err := f.takeUnchanged(ctx, numbers, unchecked)
	if err != nil {
		return nil, err
	}
	return append(stale, changed...), nil
}

// takeUnchanged moves into fresh the records that have not changed on GitHub.
// It returns the numbers of the others, in the order of numbers.
func (f *Fetcher) takeUnchanged(ctx context.Context, numbers []int, records map[int]cached) (changed []int, err error) {
	if len(records) == 0 {
		return nil, nil
	}
	// Checking stops where it would cost more than fetching again. A page of updates is far lighter than a batch.
	const recordsWorthAPage = 50
	if err := f.changes.readBack(ctx, oldest(records), 1+len(records)/recordsWorthAPage); err != nil {
		return nil, err
	}
	// A record that is still right gets a later time, so that the next run need not look so far back.
	renewed := map[string]cached{}
	for _, number := range numbers {
		record, ok := records[number]
		if !ok {
			continue
		}
		if !f.changes.unchanged(number, record.Current) {
			changed = append(changed, number)
			continue
		}
		f.fresh[number] = *record.Pull
		if record.Current.Before(f.changes.current) {
			renewed[strconv.Itoa(number)] = cached{Pull: record.Pull, Current: f.changes.current}
		}
	}
	f.cache.put(renewed)
	return changed, nil
}

// oldest returns the earliest time up to which one of the records is current.
func oldest(records map[int]cached) time.Time {
	var earliest time.Time
	for _, record := range records {
		if earliest.IsZero() || record.Current.Before(earliest) {
			earliest = record.Current
		}
	}
	return earliest
}

// ByCommit returns the merged pull requests that hold each commit, and why any
// commit could not be looked up.
func (f *Fetcher) ByCommit(ctx context.Context, commits []string) (map[string][]changelog.PullRequest, map[string]error, error) {
	numbers, unknown := f.cachedNumbers(commits)
	unknown, err := f.skimCommits(ctx, unknown)
	if err != nil {
		return nil, nil, err
	}
	failed, err := fetch(ctx, f, unknown, f.api.byCommit, f.commitSizes, commitEntry)
	if err != nil {
		return nil, nil, err
	}
	// The cache keeps only numbers for a commit, and those pull requests may have changed since.
	_, failedNumbers, err := f.ByNumber(ctx, numbers)
	found := map[string][]changelog.PullRequest{}
	for _, commit := range commits {
		record, _ := f.cache.get(commit)
		for _, number := range record.Numbers {
			if pr, ok := f.fresh[number]; ok {
				found[commit] = append(found[commit], pr)
			} else if failedNumbers[number] != nil {
				failed[commit] = failedNumbers[number]
			}
		}
	}
	return found, failed, err
}

// cachedNumbers returns the pull requests that the cache links to some commits,
// sorted and each once. It also returns the commits that GitHub must be asked about.
func (f *Fetcher) cachedNumbers(commits []string) (numbers []int, unknown []string) {
	for _, commit := range commits {
		record, inCache := f.cache.get(commit)
		// A commit with no pull request is asked about again, since GitHub can be slow to link one.
		askAgain := record.Numbers == nil || f.Refresh
		if !inCache || (askAgain && !f.Offline) {
			unknown = append(unknown, commit)
			continue
		}
		numbers = append(numbers, record.Numbers...)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), unknown
}
