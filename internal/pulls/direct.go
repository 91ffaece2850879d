package pulls

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
)

// WithCommits returns the merges and the commits of no pull request, in the
// order in which they landed, and the omissions that are then left.
func (l *Landed) WithCommits() ([]changelog.Merge, []changelog.Omission) {
	byCommit := map[string][]changelog.Merge{}
	for _, merge := range l.Merges {
		// "Merge pull request #1 from OWNER/branch" names no author if the branch is the project's own.
		if l.OnlyMessages && merge.Branch != "" && strings.EqualFold(merge.Author, l.owner) {
			merge.Author = ""
		}
		byCommit[merge.Commit] = append(byCommit[merge.Commit], merge)
	}
	var merges []changelog.Merge
	isListed := map[string]bool{}
	for _, c := range l.commits {
		merges = append(merges, byCommit[c.ID]...)
		if c.isDirect() {
			merges = append(merges, withReverts(asMerge(c.Commit), l.reverts[c.Ref()]))
			isListed[c.ID] = true
		}
	}
	return merges, slices.DeleteFunc(slices.Clone(l.Omitted), func(o changelog.Omission) bool { return isListed[o.Commit] })
}

// asMerge reads a commit as one that belongs to no pull request.
func asMerge(commit git.Commit) changelog.Merge {
	_, body, _ := strings.Cut(commit.Message, "\n")
	pr := changelog.PullRequest{Title: commit.Subject(), Body: body, Author: loginOf(commit)}
	return changelog.Merge{PullRequest: pr, Commit: commit.ID, Message: commit.Message}
}
