package github

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gatelog/gatelog/changelog"
)

const (
	// workers stays well below what GitHub's secondary limits allow.
	workers = 5
	// giveUpAfter is how many requests in a row may fail for good before GitHub counts as down.
	giveUpAfter = 5
)

// lookup is the answer for one number or commit. With no pull requests and no
// error, there is none.
type lookup struct {
	pulls []changelog.PullRequest
	err   error
}

func shrinkable(ctx context.Context, size int) context.Context {
	if size == 1 {
		return ctx
	}
	return context.WithValue(ctx, canShrinkKey{}, true)
}

func unshrinkable(ctx context.Context) context.Context {
	return context.WithValue(ctx, canShrinkKey{}, nil)
}

// batcher asks for keys in batches, several at a time, and finds a batch size
// that GitHub can answer.
type batcher[K comparable] struct {
	ask func(context.Context, []K) (map[K]lookup, error)
	// record is given each batch's answers as they come, one call at a time.
	record func(map[K]lookup)

	mu      sync.Mutex
	pending []K
	size    int
	// proven is the largest batch that has passed. A failure at or below it is chance.
	proven    int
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

func (b *batcher[K]) next() []K {
	b.mu.Lock()
	defer b.mu.Unlock()
	batch := b.pending[:min(b.size, len(b.pending))]
	b.pending = b.pending[len(batch):]
	return batch
}

func (b *batcher[K]) fetch(ctx context.Context, batch []K, mayRetry bool) error {
	var results map[K]lookup
	err := b.down()
	if err == nil {
		results, err = b.ask(shrinkable(ctx, len(batch)), batch)
	}
	if isFatal(err) {
		return err
	}
	size := len(batch)
	if errors.Is(err, errTooHeavy) && size > 1 {
		size = b.halve(size)
	} else {
		var stop error
		if batch, stop = b.settle(batch, results, err, mayRetry); stop != nil {
			return stop
		}
		mayRetry = false
	}
	for part := range slices.Chunk(batch, size) {
		if err := b.fetch(ctx, part, mayRetry); err != nil {
			return err
		}
	}
	return nil
}

func (b *batcher[K]) down() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures < giveUpAfter {
		return nil
	}
	// Not wrapped: a timeout in it must not start another round of halving.
	return errors.New(b.lastError.Error())
}

func (b *batcher[K]) halve(failed int) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	half := (failed + 1) / 2
	if failed > b.proven {
		b.size = min(b.size, max(half, b.proven))
	}
	return half
}

// settle records a batch, except for the keys that a partial reply left out
// and that may be asked for once more. It returns those.
func (b *batcher[K]) settle(batch []K, results map[K]lookup, err error, mayRetry bool) (again []K, stop error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, saidByGitHub := errors.AsType[queryError](err); saidByGitHub && mayRetry {
		return batch, nil // it came with status 200, so the transport has not tried again
	} else if err != nil {
		b.failures, b.lastError = b.failures+1, err
	} else {
		b.failures, b.proven, b.size = 0, max(b.proven, len(batch)), max(b.size, len(batch))
	}
	settled := map[K]lookup{}
	for _, key := range batch {
		switch result := results[key]; {
		case err != nil:
			settled[key] = lookup{err: err}
		case isFatal(result.err):
			stop = result.err
		case result.err != nil && mayRetry:
			again = append(again, key)
		default:
			settled[key] = result
		}
	}
	b.record(settled)
	return again, stop
}

func describeStop(err error, left, total int) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("%d of %d pull requests or commits are still unread: %w", left, total, err)
}
