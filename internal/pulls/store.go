package pulls

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/github"
)

// store holds what has been read from a source.
type store struct {
	source Source
	pulls  map[int]changelog.PullRequest
	// unreadable are the pull requests that should exist and could not be had.
	unreadable map[int]error
}

func newStore(source Source) *store {
	return &store{source: source, pulls: map[int]changelog.PullRequest{}, unreadable: map[int]error{}}
}

// fetch asks the source for those of the numbers that it has not answered yet.
func (s *store) fetch(ctx context.Context, numbers []int) error {
	wanted := slices.Compact(slices.Sorted(slices.Values(numbers)))
	wanted = slices.DeleteFunc(wanted, func(number int) bool {
		_, found := s.pulls[number]
		return found || s.unreadable[number] != nil
	})
	found, failed, err := s.source.ByNumber(ctx, wanted)
	maps.Copy(s.pulls, found)
	maps.Copy(s.unreadable, failed)
	return err
}

// all returns the pull requests in the order of their numbers.
func (s *store) all() []changelog.PullRequest {
	pulls := make([]changelog.PullRequest, 0, len(s.pulls))
	for _, number := range slices.Sorted(maps.Keys(s.pulls)) {
		pulls = append(pulls, s.pulls[number])
	}
	return pulls
}

// maxBackportDepth bounds a chain of backports of backports.
const maxBackportDepth = 5

// fetchOriginals reads the pull requests that the backports among pulls name.
// It returns, by backport, why one of its originals could not be read.
func (s *store) fetchOriginals(ctx context.Context, pulls []changelog.PullRequest) (broken map[int]error, err error) {
	toFollow := map[int][]int{} // by backport
	for _, pr := range pulls {
		if originals := pr.BackportOf(); originals != nil {
			toFollow[pr.Number] = originals
		}
	}
	broken = map[int]error{}
	for depth := 0; len(toFollow) > 0 && depth < maxBackportDepth; depth++ {
		if err := s.fetch(ctx, slices.Concat(slices.Collect(maps.Values(toFollow))...)); err != nil {
			return nil, err
		}
		further := map[int][]int{}
		for backport, originals := range toFollow {
			for _, original := range originals {
				if err := s.unreadable[original]; err != nil && !errors.Is(err, github.ErrNoSuchPull) {
					broken[backport] = fmt.Errorf("its original #%d: %w", original, err)
					continue
				}
				if next := s.pulls[original].BackportOf(); next != nil {
					further[backport] = append(further[backport], next...)
				}
			}
		}
		toFollow = further
	}
	return broken, nil
}
