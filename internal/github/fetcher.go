package github

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/body"
)

// api is GraphQL or REST.
type api interface {
	batchSize() int
	// afford refuses to start on more requests than the quota has left.
	afford(requests int) error
	byNumber(ctx context.Context, numbers []int) (map[int]lookup, error)
	byCommit(ctx context.Context, commits []string) (map[string]lookup, error)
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
}

// Fetcher returns one that uses GraphQL if the client has a token.
func (c *Client) Fetcher(o FetchOptions) *Fetcher {
	var a api = restAPI{c}
	if c.transport.token != "" {
		a = graphQLAPI{c}
	}
	return &Fetcher{
		FetchOptions: o, api: a, cache: c.openCache(o.CacheDir),
		changes: changeLog{api: a, updated: map[int]time.Time{}}, fresh: map[int]changelog.PullRequest{},
	}
}

// ByNumber returns the pull requests that exist, and why each of the rest
// could not be read. A number in neither map is no pull request.
func (f *Fetcher) ByNumber(ctx context.Context, numbers []int) (map[int]changelog.PullRequest, map[int]error, error) {
	stale, err := f.takeFromCache(ctx, numbers)
	if err != nil {
		return nil, nil, err
	}
	failed, err := fetch(ctx, f, stale, f.api.byNumber, func(number int, _ lookup) (string, cached) {
		return strconv.Itoa(number), cached{}
	})
	found := map[int]changelog.PullRequest{}
	for _, number := range numbers {
		if pr, ok := f.fresh[number]; ok {
			found[number] = pr
		}
	}
	return found, failed, err
}

// takeFromCache moves into fresh what the cache has right, and returns the other numbers.
func (f *Fetcher) takeFromCache(ctx context.Context, numbers []int) (stale []int, err error) {
	records, oldest := map[int]cached{}, time.Time{}
	for _, number := range numbers {
		if _, ok := f.fresh[number]; ok {
			continue
		}
		record, ok := f.cache.get(strconv.Itoa(number))
		switch {
		case ok && f.Offline && record.Pull != nil:
			f.fresh[number] = *record.Pull
		case ok && f.Offline:
		case ok && record.Pull != nil && !record.Current.IsZero() && !f.Refresh:
			if records[number] = record; oldest.IsZero() || record.Current.Before(oldest) {
				oldest = record.Current
			}
		default:
			stale = append(stale, number)
		}
	}
	if len(records) == 0 {
		return stale, nil
	}
	// Checking is given up where it would cost more requests than fetching again.
	if err := f.changes.readBack(ctx, oldest, 1+len(records)/max(f.api.batchSize(), 10)); err != nil {
		return nil, err
	}
	renewed := map[string]cached{}
	for _, number := range numbers {
		if record, ok := records[number]; ok && !f.changes.unchanged(number, record.Current) {
			stale = append(stale, number)
		} else if ok {
			if f.fresh[number] = *record.Pull; record.Current.Before(f.changes.current) {
				renewed[strconv.Itoa(number)] = cached{Pull: record.Pull, Current: f.changes.current}
			}
		}
	}
	f.cache.put(renewed)
	return stale, nil
}

// ByCommit returns the merged pull requests that hold each commit, and why any
// commit could not be looked up.
func (f *Fetcher) ByCommit(ctx context.Context, commits []string) (map[string][]changelog.PullRequest, map[string]error, error) {
	var unknown []string
	var numbers []int
	for _, commit := range commits {
		// "None" is asked again, since GitHub can be slow to link a commit.
		if record, ok := f.cache.get(commit); ok && (f.Offline || record.Numbers != nil && !f.Refresh) {
			numbers = append(numbers, record.Numbers...)
		} else {
			unknown = append(unknown, commit)
		}
	}
	failed, err := fetch(ctx, f, unknown, f.api.byCommit, func(commit string, result lookup) (string, cached) {
		var record cached
		for _, pr := range result.pulls {
			record.Numbers = append(record.Numbers, pr.Number)
		}
		return commit, record
	})
	if err != nil {
		return nil, nil, err
	}
	slices.Sort(numbers)
	_, failedNumbers, err := f.ByNumber(ctx, slices.Compact(numbers))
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

// fetch asks GitHub for keys and saves each batch as it comes, so that an
// interrupted run resumes. entry gives what to save for the key itself.
func fetch[K comparable](ctx context.Context, f *Fetcher, keys []K,
	ask func(context.Context, []K) (map[K]lookup, error), entry func(K, lookup) (string, cached),
) (map[K]error, error) {
	failed := map[K]error{}
	if f.Offline || len(keys) == 0 {
		for _, key := range keys {
			failed[key] = ErrNotCached
		}
		return failed, nil
	}
	// The time is taken before the data, so that an edit in between shows next time.
	if err := f.changes.readBack(ctx, time.Time{}, 0); err != nil {
		return nil, err
	}
	if err := f.api.afford(len(keys)); err != nil {
		return nil, err
	}
	done := 0
	b := batcher[K]{ask: ask, pending: keys, size: f.api.batchSize(), record: func(results map[K]lookup) {
		records, pulls := map[string]cached{}, map[string]cached{}
		for key, result := range results {
			if err := result.check(); err != nil {
				failed[key] = err
				continue
			}
			name, record := entry(key, result)
			records[name] = record
			for _, pr := range result.pulls {
				f.fresh[pr.Number], pulls[strconv.Itoa(pr.Number)] = pr, cached{Pull: &pr, Current: f.changes.current}
			}
		}
		maps.Copy(records, pulls)
		f.cache.put(records)
		done += len(results)
		if len(failed) == 0 { // past a failure the count would mislead
			f.Progress(done, len(keys))
		}
	}}
	if err := b.run(ctx); err != nil {
		return nil, describeStop(err, len(keys)-done+len(failed), len(keys))
	}
	return failed, nil
}

func (l lookup) check() error {
	for _, pr := range l.pulls {
		if len(pr.Body) > body.MaxSize {
			return fmt.Errorf("the body of #%d is over the limit of %d MiB", pr.Number, body.MaxSize>>20)
		}
	}
	return l.err
}
