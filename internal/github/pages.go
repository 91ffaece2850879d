package github

import (
	"context"
	"slices"
)

// pages reads the list of closed pull requests, from the highest number down. With no token
// GitHub takes 60 requests an hour, and a page of 100 costs no more than one pull request does.
type pages struct {
	api restAPI
	// next is the first page that has not been read. It is 0 after the last.
	next int
	// lowest is the last number that was listed.
	lowest int
	// mergedBy holds the pull requests of each merge commit that was listed.
	mergedBy map[string][]int
}

func (p *pages) readNext(ctx context.Context) ([]update, error) {
	listed, next, err := p.api.list(ctx, "closed", "created", p.next)
	if err != nil {
		return nil, err
	}
	p.next = next
	if len(listed) > 0 {
		p.lowest = listed[len(listed)-1].Number
	}
	return listed, nil
}

// savesRequests reports whether reading on reaches some of the numbers in fewer requests than asking for each would take.
func (p *pages) savesRequests(numbers []int) bool {
	if p.lowest == 0 {
		return true
	}
	reached := 0
	for _, number := range slices.Backward(slices.Sorted(slices.Values(numbers))) {
		if number >= p.lowest {
			continue
		}
		reached++
		// Issues take up numbers too, so it may be fewer.
		mostPages := 1 + (p.lowest-number-1)/pageSize
		if mostPages < reached {
			return true
		}
	}
	return false
}
