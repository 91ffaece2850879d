package scaffold

import (
	"context"
	"io/fs"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/notes/titles"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
)

// convention is how a project writes its notes.
type convention struct {
	From string
	// Require is the prefix that most titles have, if any: "type" or "symbol".
	Require string
	// Tag is the one that most blocks have.
	Tag string
	// SampleFile and Sample are a fragment in the project's layout.
	SampleFile, Sample string

	// why is the reason for From.
	why string
}

// findConvention follows the config, or else recent history.
func findConvention(ctx context.Context, p *project.Project, tree fs.FS, o pulls.Options) (convention, error) {
	c := convention{From: changelog.FromBlocks, Tag: "release-note", why: "there is no history yet"}
	if _, err := p.Folder.Commit("HEAD"); err == nil {
		landed, guess, err := release.Recent(ctx, p, o)
		if err != nil {
			return convention{}, err
		}
		c.readHistory(p, tree, landed, guess)
	}
	if notes := p.Config.Notes; len(notes.From) > 0 {
		c.From, c.Require = notes.From[0], notes.Titles.Require
	}
	c.SampleFile, c.Sample = fragments.In(tree, p.Config).Used(tree).Sample(0, "What changes for users.")
	return c, nil
}

func (c *convention) readHistory(p *project.Project, tree fs.FS, landed *pulls.Landed, guess release.Guess) {
	notes := p.Config.Notes
	merges, _ := landed.WithCommits()
	c.Require = usualPrefix(notes, merges)
	_, template := pulls.Template(tree)
	switch {
	// Commits may not show the blocks that descriptions have.
	case guess.From == changelog.FromTitles && notes.HasBlock(changelog.PullRequest{Body: template}):
		guess = release.Guess{From: changelog.FromBlocks, Why: "the pull request template has a release-note block"}
	case guess.From == changelog.FromTitles && len(landed.Merges) == 0 && c.Require == "":
		guess = release.Guess{From: changelog.FromBlocks, Why: "recent history shows no convention yet"}
	}
	c.From, c.why = guess.From, guess.Why
	counts := map[string]int{"": -len(merges)}
	for _, merge := range merges {
		tag := body.Parse(merge.Body, body.Fences(notes.Fences)).Tag
		counts[tag]++
		if counts[tag] > counts[c.Tag] {
			c.Tag = tag
		}
	}
}

// usualPrefix returns the kind of prefix that two of three titles by people have, or "".
func usualPrefix(notes changelog.Conventions, merges []changelog.Merge) string {
	prefixes := titles.Prefixes{Types: notes.Titles.Types, Symbols: notes.Titles.Symbols}
	var all, typed, withSymbol int
	for _, merge := range merges {
		if notes.IsBot(merge.Author) {
			continue
		}
		all++
		switch title := prefixes.Parse(merge.Title); {
		case title.HasSymbol:
			withSymbol++
		case title.HasType:
			typed++
		}
	}
	switch {
	case withSymbol > 0 && 3*withSymbol >= 2*all:
		return "symbol"
	case typed > 0 && 3*typed >= 2*all:
		return "type"
	}
	return ""
}
