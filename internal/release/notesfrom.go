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

// chooseNotesFrom settles where notes come from, unless the user has.
func (b *builder) chooseNotesFrom(context.Context) error {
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
	b.isGuessed, b.fragments = true, g.fragments
	if g.From == changelog.FromTitles && g.HasTemplate {
		b.project.Log.Warn(ErrNeedsGitHub)
	}
	return nil
}

// warnOfUnseenBlocks explains an empty changelog: the config asks for blocks, and only commit messages were read, which lack them.
func (b *builder) warnOfUnseenBlocks() {
	wantsOnlyBlocks := slices.Equal(b.Parts.Conventions.From, []string{changelog.FromBlocks})
	if wantsOnlyBlocks && b.Landed.OnlyMessages && len(b.Landed.Merges) > 0 && countBlocks(b.Parts.Conventions, b.Landed) == 0 {
		b.project.Log.Warn(ErrNoBlocks)
	}
}

// addTitlesAndFragments adds what titles and fragments need beyond the pull requests.
func (b *builder) addTitlesAndFragments(context.Context) (err error) {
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

// markUpkeep marks the changes by bots that touch only folders such as .github, and so need no note.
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
	if b.fragments == nil {
		added, err := fragments.Read(b.project.Repo, b.project.Config, b.Landed, b.Range.To)
		if err != nil {
			return err
		}
		b.fragments = &added
	}
	b.Parts.Input.Merges = b.fragments.Attach(b.Parts.Input.Merges, b.Landed.Pulls)
	for _, merge := range b.Parts.Input.Merges {
		for _, f := range merge.Fragments {
			if f.Fault != "" && !f.Withdrawn {
				b.project.Log.Warnf("%s:%d: %s. It is left out; `gatelog notes edit` can give %s a note", f.File, f.Line, f.Fault, merge.Ref())
			}
		}
	}
	return nil
}
