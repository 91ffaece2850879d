package changelog

import (
	"slices"
	"strings"
)

// PullRequest is what a changelog needs to know of one.
type PullRequest struct {
	Number int
	Title  string
	Body   string
	// Author is a login as the REST API spells it: "dev-a", "renovate[bot]".
	Author string
	URL    string
	Labels []string
	// Branch is the branch that it comes from, and BaseBranch the one it goes to.
	Branch, BaseBranch string
	// MergeCommit is empty where it is not known.
	MergeCommit string
	// Unmerged is set if it is known to be open, or closed without a merge.
	Unmerged bool
}

func (pr PullRequest) hasLabel(name string) bool { return containsFold(pr.Labels, name) }

func containsFold(list []string, word string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, word) })
}
