package pulls

import (
	"crypto/sha256"
	"fmt"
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
		byCommit[merge.Commit] = append(byCommit[merge.Commit], merge)
	}
	hasNoPull := map[string]bool{}
	for _, omission := range l.Omitted {
		hasNoPull[omission.Commit] = omission.Reason == changelog.ReasonNoPR
	}
	var merges []changelog.Merge
	isListed := map[string]bool{}
	for _, c := range l.commits {
		merges = append(append(merges, byCommit[c.ID]...), l.pickedCommits[c.ID]...)
		if c.isDirect() && hasNoPull[c.ID] {
			merges = append(merges, withReverts(asMerge(c.Commit), l.reverts[c.Ref()]))
			isListed[c.ID] = true
		}
	}
	return merges, slices.DeleteFunc(slices.Clone(l.Omitted), func(o changelog.Omission) bool { return isListed[o.Commit] })
}

// asMerge reads a commit as one that belongs to no pull request.
func asMerge(commit git.Commit) changelog.Merge {
	_, body, _ := strings.Cut(commit.Message, "\n")
	pr := changelog.PullRequest{Title: titleOf(commit.Subject(), body), Body: body, Author: loginOf(commit)}
	return changelog.Merge{
		PullRequest: pr,
		Commit:      commit.ID,
		Message:     commit.Message,
		Identity:    identityOf(commit),
		Time:        commit.Time,
		AuthorName:  commit.MappedName,
	}
}

// identityOf is the same for a commit that has been rebased or picked.
func identityOf(commit git.Commit) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%d\n%s", commit.AuthorEmail, commit.Authored.Unix(), commit.Subject()))
	return fmt.Sprintf("%.10x", sum)
}
