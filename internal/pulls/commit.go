package pulls

import (
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
)

// Commit is a commit of a range, and what is known of it.
type Commit struct {
	git.Commit
	// PR is the pull request that the commit landed. It is zero for a commit
	// that merely lies inside one, and for a commit of no pull request.
	PR int

	hint hint
	// position counts from the start of the range, parents before children.
	position int
	// via is the merge that brought it in from a side branch.
	via *Commit
	// asked is set once the source has been asked about it, and failure if that went wrong.
	asked   bool
	failure error
}

// FirstParent returns the commit that this one was made on, or "" for a root.
func (c *Commit) FirstParent() string {
	if len(c.Parents) == 0 {
		return ""
	}
	return c.Parents[0]
}

// Brought reports whether the commit is a merge that brought in another.
func (c *Commit) Brought(other *Commit) bool {
	for via := other.via; via != nil; via = via.via {
		if via == c {
			return true
		}
	}
	return false
}

// owner returns the pull request that the commit belongs to, or zero. The commit may be nil.
func (c *Commit) owner() int {
	for ; c != nil; c = c.via {
		if c.PR != 0 {
			return c.PR
		}
	}
	return 0
}

// Ref returns the pull request that the commit belongs to, or else the commit.
func (c *Commit) Ref() changelog.Ref {
	if owner := c.owner(); owner != 0 {
		return changelog.Ref{PR: owner}
	}
	return changelog.Ref{Commit: c.ID}
}

// isDirect reports whether the commit makes a change of its own, and belongs to no pull request.
func (c *Commit) isDirect() bool { return c.owner() == 0 && len(c.Parents) < 2 && c.failure == nil }

func (c *Commit) omission(pr int, reason changelog.Reason, detail string) changelog.Omission {
	return changelog.Omission{PR: pr, Commit: c.ID, Title: c.Subject(), Reason: reason, Detail: detail}
}

// graph is the commits of a range.
type graph struct {
	// commits has parents before children.
	commits []*Commit
	byID    map[string]*Commit
}

func newGraph(log []git.Commit) graph {
	g := graph{byID: map[string]*Commit{}}
	for i, commit := range log {
		c := &Commit{Commit: commit, hint: hintOf(commit), position: i}
		g.commits = append(g.commits, c)
		g.byID[c.ID] = c
	}
	seen := map[*Commit]bool{}
	for _, tip := range slices.Backward(g.commits) {
		g.trace(tip, nil, seen)
	}
	g.dropFalseHints()
	return g
}

// trace follows first parents from tip, then each side branch, oldest first,
// so that a commit is credited to the first merge that brought it in.
func (g graph) trace(tip, via *Commit, seen map[*Commit]bool) {
	var chain []*Commit
	for c := tip; c != nil && !seen[c]; c = g.byID[c.FirstParent()] {
		seen[c] = true
		c.via = via
		chain = append(chain, c)
	}
	for _, c := range slices.Backward(chain) {
		for i := 1; i < len(c.Parents); i++ {
			g.trace(g.byID[c.Parents[i]], c, seen)
		}
	}
}
