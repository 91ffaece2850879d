package pulls

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// StrayRevertError warns that a commit of no pull request undoes one, whose note is still published.
type StrayRevertError struct{ PR int }

func (e StrayRevertError) Error() string {
	return fmt.Sprintf("a commit with no pull request reverts #%d", e.PR)
}

var revertedLine = regexp.MustCompile(`(?m)^\s*This reverts commit ([0-9a-f]{40,64})\b`)

// reverts returns, by pull request, those that its commits undo completely.
// strays are the pull requests that are undone by commits of no pull request.
func (g graph) reverts() (byPull map[int][]int, strays []int) {
	type undoing struct{ by, of int }
	sizes := g.commitsByPull()
	undone := map[undoing]int{} // how many commits so far
	byPull = map[int][]int{}
	for _, c := range g.commits {
		for _, target := range g.revertedBy(c) {
			u := undoing{by: c.owner(), of: target.owner()}
			if u.of == 0 || u.of == u.by || slices.Contains(byPull[u.by], u.of) {
				continue
			}
			undone[u]++
			isWholeMerge := target.PR != 0 && len(target.Parents) > 1
			if isWholeMerge || undone[u] == sizes[u.of] {
				byPull[u.by] = append(byPull[u.by], u.of)
			}
		}
	}
	const noPull = 0
	return byPull, byPull[noPull]
}

// commitsByPull counts each pull request's commits, leaving out merges.
func (g graph) commitsByPull() map[int]int {
	sizes := map[int]int{}
	for _, c := range g.commits {
		if len(c.Parents) < 2 {
			sizes[c.owner()]++
		}
	}
	return sizes
}

// revertedBy returns the commits of the range that a commit's message says it reverts.
func (g graph) revertedBy(c *Commit) []*Commit {
	if !strings.Contains(c.Message, "This reverts commit") {
		return nil // far cheaper than the pattern
	}
	var targets []*Commit
	for _, id := range submatches(revertedLine, c.Message) {
		if target := g.byID[id]; target != nil {
			targets = append(targets, target)
		}
	}
	return targets
}
