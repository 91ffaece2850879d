package pulls

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// StrayRevertError warns that a commit of no pull request undoes one, whose note is still published.
type StrayRevertError struct{ PR int }

func (e StrayRevertError) Error() string {
	return fmt.Sprintf("a commit with no pull request reverts #%d", e.PR)
}

var (
	// revertedLine captures the commit, or the list of them, in "This reverts commit 0123abc".
	revertedLine = regexp.MustCompile(`(?im)^\s*(?:this )?reverts:? (?:commits? )?((?:\b[0-9a-f]{7,64}\b(?:,? and |, ?| )?)+)`)
	// refsLine captures the commits that a Conventional Commits revert names.
	refsLine = regexp.MustCompile(`(?m)^Refs: ((?:\b[0-9a-f]{7,64}\b(?:, ?| )?)+)`)
	hash     = regexp.MustCompile(`[0-9a-f]{7,64}`)
)

// reverts returns what each pull request, and each commit of none, undoes completely.
// description gives that of a pull request, which a squash may not have kept.
func (g graph) reverts(description func(pr int) string) map[changelog.Ref][]changelog.Ref {
	type undoing struct{ by, of changelog.Ref }
	sizes := g.commitsByRef()
	undone := map[undoing]map[*Commit]bool{}
	byRef := map[changelog.Ref][]changelog.Ref{}
	for _, c := range g.commits {
		for _, target := range g.revertedBy(c.Message + "\n" + description(c.PR)) {
			u := undoing{by: c.Ref(), of: target.Ref()}
			if u.of == u.by || slices.Contains(byRef[u.by], u.of) {
				continue
			}
			if undone[u] == nil {
				undone[u] = map[*Commit]bool{}
			}
			undone[u][target] = true
			isWholeMerge := target.PR != 0 && len(target.Parents) > 1
			if isWholeMerge || len(undone[u]) == sizes[u.of] {
				byRef[u.by] = append(byRef[u.by], u.of)
			}
		}
	}
	return byRef
}

// commitsByRef counts each pull request's commits, leaving out merges.
func (g graph) commitsByRef() map[changelog.Ref]int {
	sizes := map[changelog.Ref]int{}
	for _, c := range g.commits {
		if len(c.Parents) < 2 {
			sizes[c.Ref()]++
		}
	}
	return sizes
}

// revertedBy returns the commits of the range that a message says it reverts.
func (g graph) revertedBy(message string) []*Commit {
	if !strings.Contains(message, "evert") {
		return nil // far cheaper than the patterns
	}
	lists := submatches(revertedLine, message)
	if strings.HasPrefix(strings.ToLower(message), "revert") {
		lists = append(lists, submatches(refsLine, message)...)
	}
	const most = 100
	var targets []*Commit
	for _, start := range hash.FindAllString(strings.Join(lists, " "), most) {
		if target := g.find(start); target != nil {
			targets = append(targets, target)
		}
	}
	return targets
}

// find returns the commit whose ID has some start, or else a cherry-pick of it.
func (g graph) find(start string) *Commit {
	if c := g.byID[start]; c != nil {
		return c
	}
	var picked *Commit
	for _, c := range g.commits {
		if strings.HasPrefix(c.ID, start) {
			return c
		}
		if strings.Contains(c.Message, "(cherry picked from commit "+start) {
			picked = c
		}
	}
	return picked
}

// withReverts gives a merge what its commits undo.
func withReverts(merge changelog.Merge, undone []changelog.Ref) changelog.Merge {
	for _, ref := range undone {
		if ref.PR != 0 {
			merge.Reverts = append(merge.Reverts, ref.PR)
		} else {
			merge.RevertsCommits = append(merge.RevertsCommits, ref.Commit)
		}
	}
	return merge
}
