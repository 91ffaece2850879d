package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// Grouping is which changes go under which heading.
type Grouping struct {
	// Sections is empty if all are in one list, or if gatelog's own fit.
	Sections []changelog.Section
	// Meanings are the types of titles, or the kinds of fragments, that mean something else than they do by default.
	Meanings map[string]string
	// Urgent and Uncategorized are headings. Each is empty if gatelog's own fits.
	Urgent, Uncategorized string

	isOneList bool
	// hasUrgent is set if urgent notes have a heading of their own, and sortsUrgent if they are listed among the others.
	hasUrgent, sortsUrgent bool
}

// sorter works out a Grouping.
type sorter struct {
	Grouping
	// defaults give the meaning of the word that a change has for its kind.
	defaults map[string]string
	// examples are those that are not under the urgent heading.
	examples []*example
	// headings are those of the sections, in their order.
	headings []*block
	// titleOf has the section of each kind.
	titleOf map[string]string
	// trustsKinds is set where a tool has sorted the entries, by the kinds that their authors gave.
	trustsKinds bool
}

// learnGrouping also takes from some older releases the headings of kinds that the samples lack.
func learnGrouping(samples []*sample, older []published, form *Form, c changelog.Conventions, hasNotes bool) Grouping {
	s := sorter{defaults: c.Titles.Types, titleOf: map[string]string{}}
	if form.From != changelog.FromTitles {
		s.defaults = c.Categories
	}
	s.Meanings = map[string]string{}
	s.examples = slices.DeleteFunc(examplesOf(samples), func(e *example) bool { return e.under(changelog.Urgent) != nil })
	s.headings = sectionHeadings(samples, older)
	s.trustsKinds = form.From == changelog.FromFragments
	s.readUrgent(samples, c)
	for word, isListed := range form.isListed {
		switch {
		case !isListed && s.defaults[word] != changelog.None:
			s.Meanings[word] = changelog.None
		case isListed && s.defaults[word] == changelog.None:
			s.Meanings[word] = "cleanup"
		}
	}
	s.isOneList = s.hasOneList()
	s.hasUrgent = firstHeading(samples, changelog.Urgent) != nil || !s.sortsUrgent && !s.isOneList
	if !s.hasUrgent {
		s.Urgent, s.sortsUrgent = "", true
	}
	if s.isOneList {
		return s.Grouping
	}
	if form.entry.isMarked {
		s.Urgent, s.hasUrgent, s.sortsUrgent = "", false, true
	}
	followsTypes := form.From == changelog.FromTitles && s.sortBumpsByType()
	if hasNotes {
		s.followExamples()
	}
	s.followNames(c)
	if followsTypes {
		delete(s.titleOf, "dependency")
	}
	if form.leavesOutTypes() && s.Uncategorized == "" {
		s.leaveOutTheRest(c)
	}
	if form.entry.isMarked {
		s.Uncategorized = cmp.Or(s.Uncategorized, "[OTHER]")
	}
	s.listSections(c, form.From == changelog.FromBlocks)
	return s.Grouping
}

// sectionHeadings returns one heading for each title, in an order that agrees with each release's. That of the newest counts first.
func sectionHeadings(samples []*sample, older []published) []*block {
	var headings []*block
	add := func(entries []*block, isWanted func(*block) bool) {
		at := 0
		for _, entry := range entries {
			h := entry.section()
			if h == nil || entry.under(changelog.Urgent) != nil {
				continue
			}
			known := slices.IndexFunc(headings, func(other *block) bool { return other.title == h.title })
			switch {
			case known >= 0:
				at = max(at, known+1)
			case isWanted(h):
				headings = slices.Insert(headings, at, h)
				at++
			}
		}
	}
	for _, s := range samples {
		add(s.entries(), func(*block) bool { return true })
	}
	hasNewMeaning := func(h *block) bool {
		return len(headings) > 1 && h.meaning != "" && h.frame == headings[0].frame && !slices.ContainsFunc(headings, func(other *block) bool { return other.meaning == h.meaning })
	}
	for _, release := range older {
		add(slices.DeleteFunc(slices.Clone(release.blocks), func(b *block) bool { return !b.mayBeEntry() || !b.citesChange() }), hasNewMeaning)
	}
	return headings
}

func (s *sorter) readUrgent(samples []*sample, c changelog.Conventions) {
	s.sortsUrgent = slices.ContainsFunc(s.examples, func(e *example) bool { return e.change.ActionRequired })
	s.Urgent = "Breaking Changes"
	if h := firstHeading(samples, changelog.Urgent); h != nil {
		s.Urgent = h.title
		// People who sort by hand may disagree with a title. Only a note that is in both sections shows a rule.
		s.sortsUrgent = slices.ContainsFunc(s.examples, func(e *example) bool {
			return e.change.ActionRequired && slices.ContainsFunc(e.sample.blocks, func(b *block) bool { return b.meaning == changelog.Urgent })
		})
	}
	if s.Urgent == c.Headings.Urgent {
		s.Urgent = ""
	}
}

// firstHeading returns the newest heading with some meaning, or nil.
func firstHeading(samples []*sample, meaning string) *block {
	for _, s := range samples {
		if at := slices.IndexFunc(s.blocks, func(b *block) bool { return b.meaning == meaning }); at >= 0 {
			return s.blocks[at]
		}
	}
	return nil
}

// hasOneList reports whether most entries have no heading, or all have one that names no kind.
func (s *sorter) hasOneList() bool {
	isBare := vote(s.examples, func(e *example) (bool, bool) { return e.section() == nil, true })
	return isBare.winner || len(s.headings) == 0 || len(s.headings) == 1 && (s.headings[0].meaning == "" || s.headings[0].meaning == rest)
}

func (s *sorter) kindOf(word string) string { return cmp.Or(s.Meanings[word], s.defaults[word], word) }

func (s *sorter) usualTitle(votes func(*change) bool) result[string] {
	return vote(s.examples, func(e *example) (string, bool) {
		if e.section() == nil {
			return "", false
		}
		return e.section().title, votes(e.change)
	})
}

// sortBumpsByType gives the bumps the kinds of their types, and reports whether it did. It does if they all have types, and no section of their own.
func (s *sorter) sortBumpsByType() bool {
	bumps := slices.DeleteFunc(slices.Clone(s.examples), func(e *example) bool { return e.change.Kind != "dependency" })
	isUntyped := func(e *example) bool { return s.defaults[e.change.typeWord()] == "" }
	if len(bumps) == 0 || slices.ContainsFunc(bumps, isUntyped) || slices.ContainsFunc(s.headings, func(h *block) bool { return h.meaning == "dependency" }) {
		return false
	}
	for _, e := range bumps {
		e.change.Kind = e.change.typeWord()
	}
	return true
}

// leaveOutTheRest is for a project that picks its types. Those that have had no section are not among them.
func (s *sorter) leaveOutTheRest(c changelog.Conventions) {
	for word, usual := range c.Titles.Types {
		if kind := s.kindOf(word); s.titleOf[kind] == "" && !isNews(kind) && kind != "dependency" && usual != changelog.None {
			s.Meanings[word] = changelog.None
		}
	}
}

// followExamples gives each kind the section that most of its changes went to. A word that went elsewhere becomes a kind of its own.
func (s *sorter) followExamples() {
	const most, several = 0.5, 3
	words := map[string]bool{}
	for _, e := range s.examples {
		words[e.change.Kind] = e.change.Kind != "" && s.kindOf(e.change.Kind) != changelog.None
	}
	maps.DeleteFunc(words, func(_ string, hasKind bool) bool { return !hasKind })
	for word := range words {
		kind := s.kindOf(word)
		if usual := s.usualTitle(func(c *change) bool { return s.kindOf(c.Kind) == kind }); s.isCredible(usual, kind) && !s.isOneTypes(usual.winner, kind) {
			s.titleOf[kind] = usual.winner
		}
	}
	for _, word := range slices.Sorted(maps.Keys(words)) {
		own := s.usualTitle(func(c *change) bool { return c.Kind == word })
		if own.share > most && s.isCredible(own, s.kindOf(word)) && own.winner != s.titleOf[s.kindOf(word)] && s.defaults[word] != "" && s.defaults[word] != word {
			s.Meanings[word], s.titleOf[word] = word, own.winner
		}
	}
	// To file a title that says nothing under "Bug Fixes" would be a claim that nobody made.
	untyped := s.usualTitle(func(c *change) bool { return c.Kind == "" && !strings.HasPrefix(strings.ToLower(c.Text), "revert") })
	isNamed := slices.ContainsFunc(s.headings, func(h *block) bool { return h.title == untyped.winner && h.meaning != "" })
	if untyped.share > most && untyped.count >= several && !isNamed {
		s.Uncategorized = untyped.winner
	}
}

// isOneTypes reports whether a section is for just one of the many types that mean a cleanup, as "Performance" is.
func (s *sorter) isOneTypes(title, kind string) bool {
	words := map[string]bool{}
	for _, e := range s.examples {
		if h := e.section(); h != nil && h.title == title && h.meaning == "" {
			words[e.change.Kind] = true
		}
	}
	return kind == "cleanup" && len(words) == 1 && !words[kind]
}

// isCredible reports whether a kind belongs where most of its changes went. Against the names of the
// sections it takes strong evidence, since people who sort by hand put a few anywhere.
func (s *sorter) isCredible(usual result[string], kind string) bool {
	const nearlyAll, several = 0.9, 5
	contradicts := slices.ContainsFunc(s.headings, func(h *block) bool {
		isChosen := h.title == usual.winner
		return isChosen && isNews(h.meaning) && h.meaning != kind || !isChosen && h.meaning == kind && isNews(kind)
	})
	return usual.count > 0 && (!contradicts || s.trustsKinds || usual.share >= nearlyAll && usual.count >= several)
}

// followNames gives the kinds that no example has the section whose title names them, or else the one for the rest.
func (s *sorter) followNames(c changelog.Conventions) {
	for _, h := range s.headings {
		kinds := []string{h.meaning}
		if at := slices.IndexFunc(c.Sections, func(own changelog.Section) bool { return own.Title == h.title }); at >= 0 {
			kinds = c.Sections[at].Kinds
		} else if h.meaning == rest && s.Uncategorized == "" {
			s.Uncategorized = h.title
		}
		for _, kind := range kinds {
			if slices.ContainsFunc(c.Sections, func(own changelog.Section) bool { return slices.Contains(own.Kinds, kind) }) {
				s.titleOf[kind] = cmp.Or(s.titleOf[kind], h.title)
			}
		}
	}
	if s.Uncategorized == c.Headings.Uncategorized {
		s.Uncategorized = ""
	}
	if s.Uncategorized == "" {
		return
	}
	for _, own := range c.Sections {
		for _, kind := range own.Kinds {
			s.titleOf[kind] = cmp.Or(s.titleOf[kind], s.Uncategorized)
		}
	}
}

// listSections leaves Sections empty if they are gatelog's own. With keepsAll, kinds that have none keep their usual ones.
func (s *sorter) listSections(c changelog.Conventions, keepsAll bool) {
	kinds := slices.Sorted(maps.Keys(s.titleOf))
	isDefault := true
	for _, h := range s.headings {
		own := slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return s.titleOf[kind] != h.title })
		if len(own) > 0 {
			s.Sections = append(s.Sections, changelog.Section{Title: h.title, Kinds: own})
			isDefault = isDefault && slices.ContainsFunc(c.Sections, func(usual changelog.Section) bool { return usual.Title == h.title })
		}
	}
	if isDefault && (keepsAll || len(s.Sections) == 0) {
		s.Sections = nil
		return
	}
	for _, usual := range c.Sections {
		usual.Kinds = slices.DeleteFunc(slices.Clone(usual.Kinds), func(kind string) bool { return s.titleOf[kind] != "" })
		if keepsAll && len(usual.Kinds) > 0 {
			s.Sections = append(s.Sections, usual)
		}
	}
}
