package github

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gatelog/gatelog/changelog"
)

// giveUpAfter is how many requests in a row may fail for good before GitHub counts as down.
const giveUpAfter = 5

// lookup is the answer for one number or commit. If it has neither pull
// requests nor an error, GitHub has no such pull request.
type lookup struct {
	pulls []changelog.PullRequest
	err   error
}

// askFunc looks up one batch of numbers or commits.
type askFunc[K comparable] func(context.Context, []K) (map[K]lookup, error)

// batcher asks for keys in batches, several at a time.
type batcher[K comparable] struct {
	ask askFunc[K]
	// record is given each batch's answers as they come, one call at a time.
	record func(map[K]lookup)

	sizer *sizer

	mu      sync.Mutex
	pending []K
	// failures counts the requests that have failed in a row.
	failures  int
	lastError error
}

// run answers every key, with an error if need be. It returns an error itself
// only if the whole job must stop.
func (b *batcher[K]) run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error {
			for batch := b.next(); len(batch) > 0; batch = b.next() {
				if err := b.fetch(ctx, batch, len(batch), true); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// next takes a batch off the pending keys. It is empty when none are left.
func (b *batcher[K]) next() []K {
	b.mu.Lock()
	defer b.mu.Unlock()
	batch := b.pending[:min(b.sizer.current(), len(b.pending))]
	b.pending = b.pending[len(batch):]
	return batch
}

// fetch asks for some keys, at most so many in one request. With mayRetry it asks once more for those that GitHub failed to answer.
func (b *batcher[K]) fetch(ctx context.Context, keys []K, most int, mayRetry bool) error {
	for len(keys) > 0 {
		size, finish := b.sizer.admit(min(most, len(keys)))
		results, err := b.askUnlessDown(ctx, keys[:size])
		finish(err)
		if err := b.settle(ctx, keys[:size], results, err, mayRetry); err != nil {
			return err
		}
		keys = keys[size:]
	}
	return nil
}

// settle records what came of one request, or asks again. It splits a batch that was too heavy.
func (b *batcher[K]) settle(ctx context.Context, batch []K, results map[K]lookup, err error, mayRetry bool) error {
	if isFatal(err) {
		return err
	}
	if errors.Is(err, errTooHeavy) && len(batch) > 1 {
		return b.fetch(ctx, batch, half(len(batch)), mayRetry)
	}
	// An error that GraphQL reports comes with status 200, so the transport has not retried it.
	if _, inReply := errors.AsType[queryError](err); inReply && mayRetry {
		return b.fetch(ctx, batch, len(batch), false)
	}
	if err != nil {
		b.recordFailure(batch, err)
		return nil
	}
	again, err := b.recordResults(batch, results, mayRetry)
	if err != nil {
		return err
	}
	return b.fetch(ctx, again, len(again), false)
}

func (b *batcher[K]) askUnlessDown(ctx context.Context, batch []K) (map[K]lookup, error) {
	if err := b.down(); err != nil {
		return nil, err
	}
	return b.ask(shrinkable(ctx, len(batch)), batch)
}

// down returns the last error once so many requests have failed that GitHub counts as down.
func (b *batcher[K]) down() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures < giveUpAfter {
		return nil
	}
	// The error is not wrapped, so that a timeout in it does not start another round of halving.
	return errors.New(b.lastError.Error())
}

// recordFailure gives every key of a batch the error of its request.
func (b *batcher[K]) recordFailure(batch []K, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures++
	b.lastError = err
	answers := map[K]lookup{}
	for _, key := range batch {
		answers[key] = lookup{err: err}
	}
	b.record(answers)
}

// recordResults records the answers of a request that passed. With mayRetry,
// it returns the keys that have an error instead of recording them. It also
// returns any error that must stop the whole job.
func (b *batcher[K]) recordResults(batch []K, results map[K]lookup, mayRetry bool) (again []K, stop error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures = 0
	answers := map[K]lookup{}
	for _, key := range batch {
		result := results[key]
		switch {
		case isFatal(result.err):
			stop = result.err
		case result.err != nil && mayRetry:
			again = append(again, key)
		default:
			answers[key] = result
		}
	}
	b.record(answers)
	return again, stop
}

// describeStop adds to an error how much work is left, unless the user interrupted the run.
func describeStop(err error, left, total int) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("%d of %d pull requests or commits are still unread: %w", left, total, err)
}
