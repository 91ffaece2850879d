package github

import (
	"context"
	"fmt"
	"maps"
	"strconv"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/body"
)

// cacheEntry returns what to cache for a number or commit that GitHub has answered.
type cacheEntry[K comparable] func(K, lookup) (key string, record cached)

// numberEntry records that a number is no pull request. If it is one, the
// pull request's own record replaces this.
func numberEntry(number int, _ lookup) (string, cached) {
	return strconv.Itoa(number), cached{}
}

func commitEntry(commit string, result lookup) (string, cached) {
	var record cached
	for _, pr := range result.pulls {
		record.Numbers = append(record.Numbers, pr.Number)
	}
	return commit, record
}

// fetch asks GitHub about keys, and returns why each one that failed did. It
// saves each batch as it comes, so that an interrupted run can resume.
func fetch[K comparable](ctx context.Context, f *Fetcher, keys []K, ask askFunc[K], sizes *sizer, entry cacheEntry[K]) (map[K]error, error) {
	failed := map[K]error{}
	if len(keys) == 0 {
		return failed, nil
	}
	if f.Offline {
		for _, key := range keys {
			failed[key] = ErrNotCached
		}
		return failed, nil
	}
	// The time is taken before the data, so that an edit in between shows in the next run.
	if err := f.changes.start(ctx); err != nil {
		return nil, err
	}
	if err := f.api.afford(len(keys)); err != nil {
		return nil, err
	}
	done := 0
	record := func(results map[K]lookup) {
		maps.Copy(failed, saveBatch(f, results, entry))
		done += len(results)
		if len(failed) == 0 { // after a failure the count would mislead
			f.Progress(done, len(keys))
		}
	}
	batches := batcher[K]{ask: ask, record: record, pending: keys, sizer: sizes}
	if err := batches.run(ctx); err != nil {
		unread := len(keys) - done + len(failed)
		return nil, describeStop(err, unread, len(keys))
	}
	return failed, nil
}

// saveBatch puts the good answers into the cache and into fresh, and returns the errors of the others.
func saveBatch[K comparable](f *Fetcher, results map[K]lookup, entry cacheEntry[K]) map[K]error {
	failed := map[K]error{}
	records := map[string]cached{}
	var pulls []changelog.PullRequest
	for key, result := range results {
		if err := result.check(); err != nil {
			failed[key] = err
			continue
		}
		cacheKey, record := entry(key, result)
		records[cacheKey] = record
		pulls = append(pulls, result.pulls...)
	}
	for _, pr := range pulls {
		f.takeFresh(pr, records)
	}
	f.cache.put(records)
	return failed
}

// takeFresh keeps a pull request for this run, and adds it to the records that go to the cache.
func (f *Fetcher) takeFresh(pr changelog.PullRequest, records map[string]cached) {
	f.fresh[pr.Number] = pr
	records[strconv.Itoa(pr.Number)] = cached{Pull: &pr, Current: f.changes.current}
}

// check returns why an answer cannot be used, or nil.
func (l lookup) check() error {
	for _, pr := range l.pulls {
		if err := checkSize(pr); err != nil {
			return err
		}
	}
	return l.err
}

func checkSize(pr changelog.PullRequest) error {
	if len(pr.Body) > body.MaxSize {
		return fmt.Errorf("the body of #%d is over the limit of %d MiB", pr.Number, body.MaxSize>>20)
	}
	return nil
}
