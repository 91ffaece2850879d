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
func (l *Landed) WithCommits(isBot func(login string) bool) ([]changelog.Merge, []changelog.Omission) {
	byCommit := map[string][]changelog.Merge{}
	for _, merge := range l.withTrueAuthors(isBot) {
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

// withTrueAuthors returns the merges. The OWNER in "Merge pull request #1 from OWNER/branch" is no
// author if it is the project's own, or a fork that several people share. Their commits may name them instead.
func (l *Landed) withTrueAuthors(isBot func(login string) bool) []changelog.Merge {
	if !l.OnlyMessages {
		return l.Merges
	}
	byID := map[string]*Commit{}
	for _, c := range l.commits {
		byID[c.ID] = c
	}
	tips := map[int]git.Commit{}
	people := map[string][]string{} // by the owner of the branch
	isOwn := map[string]bool{strings.ToLower(l.owner): true}
	for _, merge := range l.Merges {
		c := byID[merge.Commit]
		if !c.hint.explicit || len(c.Parents) < 2 || byID[c.Parents[1]] == nil {
			continue
		}
		tip := byID[c.Parents[1]].Commit
		tips[merge.Number] = tip
		// Bots push to the project itself, which a clone of a fork or with no remote cannot name.
		if isBranchOfBot(merge.Branch, loginOf(tip)) {
			isOwn[strings.ToLower(c.hint.login)] = true
		}
		if !slices.Contains(people[merge.Author], tip.AuthorName) {
			people[merge.Author] = append(people[merge.Author], tip.AuthorName)
		}
	}
	const several = 3
	merges := slices.Clone(l.Merges)
	for i, merge := range merges {
		isShared := len(people[merge.Author]) >= several && !isBot(merge.Author)
		if merge.Branch != "" && (isShared || isOwn[strings.ToLower(merge.Author)]) {
			merges[i].Author = loginOf(tips[merge.Number])
		}
	}
	return merges
}

// isBranchOfBot reports whether the login is a bot's and names the branch, as in "dependabot/go_modules/a".
func isBranchOfBot(branch, login string) bool {
	name, isBot := strings.CutSuffix(login, "[bot]")
	return isBot && strings.HasPrefix(branch, name+"/")
}

// asMerge reads a commit as one that belongs to no pull request.
func asMerge(commit git.Commit) changelog.Merge {
	_, body, _ := strings.Cut(commit.Message, "\n")
	pr := changelog.PullRequest{Title: commit.Subject(), Body: body, Author: loginOf(commit)}
	identity := sha256.Sum256(fmt.Appendf(nil, "%s\n%d\n%s", commit.AuthorEmail, commit.Authored.Unix(), commit.Subject()))
	return changelog.Merge{PullRequest: pr, Commit: commit.ID, Message: commit.Message, Identity: fmt.Sprintf("%.10x", identity)}
}
