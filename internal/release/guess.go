package release

import (
	"context"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/text/english"
)

// Guess is where a project seems to keep its notes.
type Guess struct {
	From, Why string
	// HasTemplate is set if the pull request template has a block.
	HasTemplate bool
	// fragments are nil unless they had to be read to tell.
	fragments *fragments.Added
}

// guess works out where notes come from, by the pull requests of a range that ends at a commit.
// Blocks win if one in ten has one, since a project that uses them leaves them out of many small changes.
func guess(p *project.Project, landed *pulls.Landed, end string) (Guess, error) {
	conventions := p.Config.Notes
	_, template := pulls.Template(p.Repo.Tree(end))
	g := Guess{From: changelog.FromBlocks, HasTemplate: conventions.HasBlock(changelog.PullRequest{Body: template})}
	blocks, all := countBlocks(conventions, landed), len(landed.Merges)
	g.Why = fmt.Sprintf("%d of %s have a release-note block", blocks, english.Count(all, "pull request"))
	if blocks > 0 && 10*blocks >= all {
		return g, nil
	}
	if g.HasTemplate && !landed.OnlyMessages {
		g.Why = "the pull request template has a release-note block"
		return g, nil
	}
	added, err := fragments.Read(p.Repo, p.Config, landed, end)
	if err != nil {
		return Guess{}, err
	}
	if added.Count() > 0 {
		g.From, g.fragments = changelog.FromFragments, &added
		g.Why = "the range adds " + english.Count(added.Count(), "fragment")
		return g, nil
	}
	g.From = changelog.FromTitles
	return g, nil
}

// countBlocks counts the pull requests that have a release-note block. A backport counts if its original has one.
func countBlocks(conventions changelog.Conventions, landed *pulls.Landed) int {
	hasBlock := map[int]bool{}
	for _, pr := range landed.Pulls {
		hasBlock[pr.Number] = conventions.HasBlock(pr)
	}
	count := 0
	for _, merge := range landed.Merges {
		if hasBlock[merge.Number] || slices.ContainsFunc(merge.BackportOf(), func(original int) bool { return hasBlock[original] }) {
			count++
		}
	}
	return count
}

// Recent returns the last changes that landed, and where their notes seem to come from.
func Recent(ctx context.Context, p *project.Project, o pulls.Options) (*pulls.Landed, Guess, error) {
	const lately = 200
	head, err := p.Folder.Commit("HEAD")
	if err != nil {
		return nil, Guess{}, err
	}
	start, err := p.Repo.Back(head, lately)
	if err != nil {
		return nil, Guess{}, err
	}
	o.AllowIncomplete = true
	finder, err := pulls.Open(p.ForPulls(), o)
	if err != nil {
		return nil, Guess{}, err
	}
	landed, err := finder.Landed(ctx, start, head)
	if p.Repo.IsShallow() && (err != nil || start == head) {
		p.Log.Warnf("this shallow clone has too little history to show where notes are kept")
		landed, err = finder.Landed(ctx, head, head)
	}
	if err != nil {
		return nil, Guess{}, err
	}
	g, err := guess(p, landed, head)
	return landed, g, err
}
