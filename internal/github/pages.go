package github

import (
	"context"
	"slices"
)

// worthAPage is how many wanted pull requests a page must be expected to hold.
const worthAPage = 2

// pages finds its way in the list of closed pull requests, whose numbers fall
// from page to page. With no token GitHub takes 60 requests an hour, and a page
// costs no more of them than one pull request does.
type pages struct {
	api restAPI
	// known are the pages that were read, in order.
	known []span
	// mergedBy holds the pull requests of each merge commit that was listed.
	mergedBy map[string][]int
}

// span is the numbers that a page runs over. Both are 0 for a page past the end.
type span struct {
	page, highest, lowest int
	isLast                bool
}

func (p *pages) read(ctx context.Context, page int) ([]update, error) {
	listed, next, err := p.api.list(ctx, "closed", "created", page)
	if err != nil {
		return nil, err
	}
	read := span{page: page, isLast: next == 0}
	if len(listed) > 0 {
		read.highest = listed[0].Number
		read.lowest = listed[len(listed)-1].Number
	}
	p.known = append(p.known, read)
	slices.SortFunc(p.known, func(a, b span) int { return a.page - b.page })
	return listed, nil
}

// firstUnread returns 0 once every page has been read.
func (p *pages) firstUnread() int {
	for i, read := range p.known {
		if read.page != i+1 {
			return i + 1
		}
		if read.isLast {
			return 0
		}
	}
	return len(p.known) + 1
}

// fullest returns the unread page that probably holds most of the numbers, or 0 if none is worth reading.
func (p *pages) fullest(numbers []int) int {
	if len(p.known) == 0 {
		return 1
	}
	expected := map[int]int{}
	best := 0
	for _, number := range numbers {
		page := p.estimate(number)
		if page == 0 {
			continue
		}
		expected[page]++
		if expected[page] > expected[best] {
			best = page
		}
	}
	if expected[best] < worthAPage {
		return 0
	}
	return best
}

// estimate returns the unread page that should hold a number, or 0 if none can.
// It takes the numbers between two known pages to be evenly spread.
func (p *pages) estimate(number int) int {
	i := slices.IndexFunc(p.known, func(read span) bool { return read.lowest <= number })
	if i < 0 {
		i = len(p.known)
	}
	if i == 0 || p.known[i-1].isLast {
		return 0
	}
	before := p.known[i-1]
	distance := before.lowest - 1 - number
	if i == len(p.known) {
		return before.page + 1 + distance/max(1, before.highest-before.lowest+1)
	}
	after := p.known[i]
	unread := after.page - before.page - 1
	if unread == 0 || number <= after.highest {
		return 0
	}
	return before.page + 1 + distance*unread/(before.lowest-1-after.highest)
}
