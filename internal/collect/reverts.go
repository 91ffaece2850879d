package collect

import (
	"fmt"
	"slices"
	"strings"
)

// reverts returns, by pull request, those that its commits undo completely.
// Under zero are those undone by commits of no pull request.
func (s *search) reverts() map[int][]int {
	type pair struct{ by, of int }
	size, undone, reverts := map[int]int{}, map[pair]int{}, map[int][]int{}
	for _, n := range s.nodes {
		if len(n.Parents) < 2 {
			size[n.owner()]++
		}
	}
	for _, n := range s.nodes {
		if !strings.Contains(n.Message, "This reverts commit") {
			continue
		}
		for _, id := range submatches(revertedLine, n.Message) {
			target := s.byID[id]
			p := pair{by: n.owner(), of: target.owner()}
			if p.of == 0 || p.of == p.by || slices.Contains(reverts[p.by], p.of) {
				continue
			}
			if undone[p]++; undone[p] == size[p.of] || target.pr != 0 && len(target.Parents) > 1 {
				reverts[p.by] = append(reverts[p.by], p.of)
			}
		}
	}
	for _, number := range reverts[0] {
		s.doubts = append(s.doubts, fmt.Sprintf("a commit with no pull request reverts #%d; if its note should go, run `gatelog notes edit %[1]d --drop`", number))
	}
	return reverts
}
