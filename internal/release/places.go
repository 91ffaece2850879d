package release

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/pulls"
)

// ErrNeedsGitHub is the warning that titles stand in for notes that only GitHub has.
var ErrNeedsGitHub = errors.New("the pull request template asks for a release-note block, and commits lack those, so the real notes need GitHub")

// ErrNoBlocks is the warning that notes are to come from blocks, and the commits have none.
var ErrNoBlocks = errors.New("the notes are to be release-note blocks, and no commit message has one")

// choosePlaces settles where notes come from, unless the user has.
func (b *builder) choosePlaces(context.Context) error {
	if len(b.request.NotesFrom) > 0 {
		b.Parts.Conventions.From = b.request.NotesFrom
	}
	isChosen := len(b.Parts.Conventions.From) > 0
	if !isChosen || b.Parts.Conventions.Reads(changelog.FromFragments) {
		for _, fault := range fragments.In(b.project.Repo.Tree(b.Range.To), b.project.Config).Faults {
			b.project.Log.Warn(fault)
		}
	}
	if isChosen {
		b.warnOfUnseenBlocks()
		return nil
	}
	g, err := guess(b.project, b.Landed, b.Range.To)
	if err != nil {
		return err
	}
	b.Parts.Conventions.From = []string{g.From}
	b.isGuessed = true
	if g.From == changelog.FromTitles && g.HasTemplate {
		b.project.Log.Warn(ErrNeedsGitHub)
	}
	return nil
}

// warnOfUnseenBlocks keeps a changelog from being empty in silence, where the project has chosen blocks and the source cannot show them.
func (b *builder) warnOfUnseenBlocks() {
	wantsOnlyBlocks := slices.Equal(b.Parts.Conventions.From, []string{changelog.FromBlocks})
	if wantsOnlyBlocks && b.Landed.OnlyMessages && len(b.Landed.Merges) > 0 && countBlocks(b.Parts.Conventions, b.Landed) == 0 {
		b.project.Log.Warn(ErrNoBlocks)
	}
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
		err = cmp.Or(err, b.markUpkeep())
	}
	if err != nil || !conventions.Reads(changelog.FromFragments) {
		return err
	}
	return b.addFragments()
}

// markUpkeep finds the bots' changes that keep to folders such as .github.
func (b *builder) markUpkeep() error {
	conventions, merges := b.Parts.Conventions, b.Parts.Input.Merges
	isByBot := func(m changelog.Merge) bool {
		return conventions.IsBot(m.Author) || conventions.IsDependencyBot(m.PullRequest)
	}
	byBots := slices.DeleteFunc(slices.Clone(merges), func(m changelog.Merge) bool { return !isByBot(m) || m.BackportOf() != nil })
	isUpkeep, err := b.Landed.OnlyChanging(byBots, conventions.Titles.SkipBotPaths)
	for i, merge := range merges {
		merges[i].IsUpkeep = isUpkeep[merge.Commit]
	}
	return err
}

func (b *builder) addFragments() error {
	added, err := fragments.Read(b.project, b.Landed, b.Range.To)
	if err != nil {
		return err
	}
	b.Parts.Input.Merges = added.Attach(b.Parts.Input.Merges, b.Landed.Pulls)
	for _, merge := range b.Parts.Input.Merges {
		for _, f := range merge.Fragments {
			if f.Fault != "" && !f.Withdrawn {
				b.project.Log.Warnf("%s:%d: %s. It is left out; `gatelog notes edit` can give %s a note", f.File, f.Line, f.Fault, merge.Ref())
			}
		}
	}
	return nil
}
