package learn

import (
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// Exclusions are how the titles that a project leaves out differ from those that gatelog does.
type Exclusions struct {
	// KeepsReleaseTitles lists the changes that prepare a release, and KeepsUpkeep the bots' changes to .github.
	KeepsReleaseTitles, KeepsUpkeep bool
	SkipUntyped, SkipCommits        bool
	SkipAuthors                     []string

	// isListed says, for each type that there is evidence on, whether its titles are published.
	isListed map[string]bool
}

// tally counts the changes of one class, and how many were published.
type tally struct{ all, published int }

func (t *tally) add(c *change) {
	t.all++
	if c.isPublished {
		t.published++
	}
}

func (t tally) isListed() bool { return t.published > 0 && 2*t.published >= t.all }

// isLeftOut allows for an exception now and then, and does not judge by one change.
func (t tally) isLeftOut() bool { return t.all >= 2 && 10*t.published <= t.all }

// tallies has one for each class. A change counts in the first that it belongs to.
type tallies struct {
	releaseTitles, upkeep, bumps, commits, untyped tally
	types                                          map[string]tally
	// bumpTypes are those of the bumps that were published.
	bumpTypes map[string]bool
	// hasNewsBumps is set if a bump was called a fix or a feature.
	hasNewsBumps bool
}

func learnExclusions(samples []*sample, c changelog.Conventions) Exclusions {
	t := tallies{types: map[string]tally{}, bumpTypes: map[string]bool{}}
	for _, s := range samples {
		if s.listsItsNews(c) {
			t.count(s, c)
		}
	}
	e := Exclusions{
		KeepsReleaseTitles: t.releaseTitles.isListed(),
		KeepsUpkeep:        t.upkeep.isListed(),
		SkipCommits:        t.commits.isLeftOut(),
		SkipUntyped:        t.untyped.isLeftOut() && len(t.types) > 0,
		isListed:           maps.Clone(t.bumpTypes),
	}
	if t.bumps.isLeftOut() {
		e.SkipAuthors, e.isListed = c.DependencyBots, map[string]bool{}
	}
	listsAll := !e.SkipUntyped
	for word, own := range t.types {
		switch {
		case own.isListed():
			e.isListed[word] = true
		case own.isLeftOut() && !isNews(c.Titles.Types[word]) && !e.isListed[word]:
			e.isListed[word], listsAll = false, false
		}
	}
	// One that picks its types has no section for a title with none.
	if e.leavesOutTypes() && t.untyped.published == 0 {
		e.SkipUntyped = true
	}
	// Its types then account for the bumps too, and a bot's fix stays in.
	if e.leavesOutTypes() && e.SkipUntyped && !t.hasNewsBumps {
		e.SkipAuthors = nil
	}
	// A project that leaves nothing out most likely lists its work on CI too, even if there was none of late.
	listsChores := t.upkeep.isListed() || t.releaseTitles.isListed() || t.untyped.isListed() && t.bumps.isListed() ||
		slices.ContainsFunc(slices.Collect(maps.Keys(e.isListed)), func(word string) bool { return c.Titles.Types[word] == changelog.None })
	for word, meaning := range c.Titles.Types {
		if _, isSeen := t.types[word]; !isSeen && meaning == changelog.None && listsAll && listsChores {
			e.isListed[word] = true
		}
	}
	return e
}

// leavesOutTypes reports whether the project omits its chores, and so picks what it lists by type.
func (e Exclusions) leavesOutTypes() bool {
	isListed, isKnown := e.isListed["chore"]
	return isKnown && !isListed
}

// typeWord returns the last word of a title's prefix that is outside brackets, which is its type if it has one.
func (c *change) typeWord() string {
	start, _, _ := strings.Cut(c.Landing.Prefix, "(")
	words := append([]string{""}, wordsOf(start)...)
	return words[len(words)-1]
}

func isNews(kind string) bool { return kind == "feature" || kind == "bug" }

// listsItsNews reports whether what a release lacks was left out on purpose. It was not if the release was cut from another range than its tag's.
func (s *sample) listsItsNews(c changelog.Conventions) bool {
	var all, news tally
	for _, one := range s.changes {
		all.add(one)
		if isNews(c.Titles.Types[one.Kind]) {
			news.add(one)
		}
	}
	return news.isListed() || all.isListed()
}

func (t *tallies) count(s *sample, c changelog.Conventions) {
	isUpkeep, isReleaseTitle := s.omittedByDefault()
	listsCommits := s.listsCommits()
	for _, one := range s.changes {
		class := t.types[one.Kind]
		switch {
		case isUpkeep[one.Ref()]:
			t.upkeep.add(one)
		case isReleaseTitle[one.Ref()]:
			t.releaseTitles.add(one)
		case c.IsDependencyBot(changelog.PullRequest{Author: one.Landing.Opener}):
			t.bumps.add(one)
			t.hasNewsBumps = t.hasNewsBumps || isNews(c.Titles.Types[one.typeWord()])
			if one.isPublished && c.Titles.Types[one.typeWord()] != "" {
				t.bumpTypes[one.typeWord()] = true
			}
		case one.PR == 0 && !one.isPublished && !listsCommits:
			t.commits.add(one)
		case c.Titles.Types[one.Kind] != "":
			class.add(one)
			t.types[one.Kind] = class
		case one.Kind == "" && strings.TrimSpace(one.Landing.Prefix) == "":
			t.untyped.add(one)
		}
		if one.PR == 0 && one.isPublished {
			t.commits.add(one)
		}
	}
}

// listsCommits reports whether a release's entries have room for a commit that shows no pull request.
func (s *sample) listsCommits() bool {
	return slices.ContainsFunc(s.examples, func(e *example) bool {
		return e.change.PR == 0 || e.change.lacksNumber || !citedNumber.MatchString(e.text) || strings.Contains(e.text, e.change.Hash())
	})
}

// omittedByDefault returns the changes that gatelog leaves out for another reason than their type.
func (s *sample) omittedByDefault() (isUpkeep, isReleaseTitle map[changelog.Ref]bool) {
	isUpkeep, isReleaseTitle = map[changelog.Ref]bool{}, map[changelog.Ref]bool{}
	for _, merge := range s.parts.Input.Merges {
		isUpkeep[merge.Ref()] = merge.IsUpkeep
	}
	parts := s.parts
	parts.Conventions.Titles.Types = maps.Clone(parts.Conventions.Titles.Types)
	for word, meaning := range parts.Conventions.Titles.Types {
		if meaning == changelog.None {
			parts.Conventions.Titles.Types[word] = word
		}
	}
	for _, omission := range parts.Release().Omitted {
		isReleaseTitle[omission.Ref()] = omission.Reason == changelog.ReasonNone
	}
	return isUpkeep, isReleaseTitle
}
