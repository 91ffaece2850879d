package release

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/text/english"
)

// ErrNeedsGitHub is the warning that titles stand in for notes that only GitHub has.
var ErrNeedsGitHub = errors.New("the pull request template asks for a release-note block, and commits lack those, so the real notes need GitHub")

// Guess is where a project seems to keep its notes.
type Guess struct {
	From, Why string
	// HasTemplate is set if the pull request template has a block.
	HasTemplate bool
}

// guess chooses by the pull requests of a range that ends at a commit.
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
	added, err := fragments.Read(p, landed, end)
	if err != nil {
		return Guess{}, err
	}
	if added.Count() > 0 {
		g.From = changelog.FromFragments
		g.Why = "the range adds " + english.Count(added.Count(), "fragment")
		return g, nil
	}
	g.From = changelog.FromTitles
	return g, nil
}

// countBlocks counts a backport whose original has a block too.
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

// Recent returns what has landed lately, and the guess that it gives.
func Recent(ctx context.Context, p *project.Project, o pulls.Options) (*pulls.Landed, Guess, error) {
	const lately = 200
	head, err := p.Commit("HEAD")
	if err != nil {
		return nil, Guess{}, err
	}
	start, err := p.Repo.Back(head, lately)
	if err != nil {
		return nil, Guess{}, err
	}
	o.AllowIncomplete = true
	finder, err := pulls.Open(p, o)
	if err != nil {
		return nil, Guess{}, err
	}
	landed, err := finder.Landed(ctx, start, head)
	if err != nil {
		return nil, Guess{}, err
	}
	g, err := guess(p, landed, head)
	return landed, g, err
}

// choosePlaces settles where notes come from, unless the user has.
func (b *builder) choosePlaces(context.Context) error {
	if len(b.request.NotesFrom) > 0 {
		b.Parts.Conventions.From = b.request.NotesFrom
	}
	if len(b.Parts.Conventions.From) > 0 {
		return nil
	}
	g, err := guess(b.project, b.Landed, b.Range.To)
	if err != nil {
		return err
	}
	b.Parts.Conventions.From = []string{g.From}
	b.project.Log.Infof("notes come from %s, since %s; --notes-from or the setting notes.from changes that", g.From, g.Why)
	if g.From == changelog.FromTitles && g.HasTemplate {
		b.project.Log.Warn(ErrNeedsGitHub)
	}
	return nil
}

// addOtherPlaces adds what titles and fragments need beyond the pull requests.
func (b *builder) addOtherPlaces(context.Context) (err error) {
	conventions := &b.Parts.Conventions
	if !conventions.Reads(changelog.FromTitles) && !conventions.Reads(changelog.FromFragments) {
		for _, number := range b.Landed.StrayReverts {
			b.project.Log.Warn(pulls.StrayRevertError{PR: number})
		}
		return nil
	}
	b.Parts.Input.Merges, b.Parts.Omitted = b.Landed.WithCommits()
	if conventions.Reads(changelog.FromTitles) {
		if b.Landed.OnlyMessages && len(conventions.Titles.OnlyLabels) > 0 {
			b.project.Log.Warnf("notes.titles.onlyLabels leaves out every title, since commits have no labels")
		}
		*conventions, err = WithGitHubCategories(*conventions, b.project.Repo.Tree(b.Range.To))
	}
	if err != nil || !conventions.Reads(changelog.FromFragments) {
		return err
	}
	return b.addFragments()
}

func (b *builder) addFragments() error {
	added, err := fragments.Read(b.project, b.Landed, b.Range.To)
	if err != nil {
		return err
	}
	b.Parts.Input.Merges = added.Attach(b.Parts.Input.Merges)
	for _, merge := range b.Parts.Input.Merges {
		for _, f := range merge.Fragments {
			if f.Fault != "" && !f.Withdrawn {
				b.project.Log.Warnf("%s:%d: %s. It is left out; `gatelog notes edit` can give %s a note", f.File, f.Line, f.Fault, merge.Ref())
			}
		}
	}
	return nil
}
