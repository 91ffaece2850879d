package github

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gatelog/gatelog/changelog"
)

const (
	// workers is a tenth of the requests that GitHub allows in flight.
	workers = 10
	// giveUpAfter is how many requests in a row may fail for good before GitHub counts as down.
	giveUpAfter = 5
)

// lookup is the answer for one number or commit. If it has neither pull
// requests nor an error, GitHub has no such pull request.
type lookup struct {
	pulls []changelog.PullRequest
	err   error
}

// askFunc looks up one batch of numbers or commits.
type askFunc[K comparable] func(context.Context, []K) (map[K]lookup, error)

// batcher asks for keys in batches, several at a time, and finds a batch size
// that GitHub can answer.
type batcher[K comparable] struct {
	ask askFunc[K]
	// record is given each batch's answers as they come, one call at a time.
	record func(map[K]lookup)

	mu      sync.Mutex
	pending []K
	size    int
	// proven is the largest batch that has passed. If one no larger times out, its size is not to blame.
	proven int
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
				if err := b.fetch(ctx, batch, true); err != nil {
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
	batch := b.pending[:min(b.size, len(b.pending))]
	b.pending = b.pending[len(batch):]
	return batch
}

// fetch asks for one batch. It splits a batch that is too heavy, and with
// mayRetry it asks once more for the keys that GitHub failed to answer.
func (b *batcher[K]) fetch(ctx context.Context, batch []K, mayRetry bool) error {
	results, err := b.askUnlessDown(ctx, batch)
	if isFatal(err) {
		return err
	}
	if errors.Is(err, errTooHeavy) && len(batch) > 1 {
		return b.fetchHalves(ctx, batch, mayRetry)
	}
	// An error that GraphQL reports comes with status 200, so the transport has not retried it.
	if _, inReply := errors.AsType[queryError](err); inReply && mayRetry {
		return b.fetch(ctx, batch, false)
	}
	if err != nil {
		b.recordFailure(batch, err)
		return nil
	}
	again, err := b.recordResults(batch, results, mayRetry)
	if err != nil || len(again) == 0 {
		return err
	}
	return b.fetch(ctx, again, false)
}

func (b *batcher[K]) fetchHalves(ctx context.Context, batch []K, mayRetry bool) error {
	half := b.halve(len(batch))
	for len(batch) > 0 {
		// Meanwhile a half may have proved too heavy as well, and each timeout costs GitHub ten seconds.
		part := batch[:min(half, b.currentSize(), len(batch))]
		if err := b.fetch(ctx, part, mayRetry); err != nil {
			return err
		}
		batch = batch[len(part):]
	}
	return nil
}

func (b *batcher[K]) currentSize() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.size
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

// halve returns half the size of a batch that was too heavy. It also makes
// later batches smaller, unless one of that size has passed before.
func (b *batcher[K]) halve(failed int) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	half := (failed + 1) / 2
	if failed > b.proven {
		b.size = min(b.size, max(half, b.proven))
	}
	return half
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
	b.proven = max(b.proven, len(batch))
	b.size = max(b.size, len(batch))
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
