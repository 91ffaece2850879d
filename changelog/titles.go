package changelog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/titles"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

func (c Conventions) parseTitle(pr PullRequest) titles.Title {
	return titles.Prefixes{Types: c.Titles.Types, Symbols: c.Titles.Symbols, Brackets: c.Brackets}.Parse(inert.Printable(pr.Title))
}

func (rd *reader) readTitle(r *reading, m Merge) {
	title := rd.parseTitle(m.PullRequest)
	if reason, detail := rd.whyNoTitle(m, title); reason != "" {
		r.omit(reason, detail)
		return
	}
	note, isWanted := rd.grouped(rd.classify(r.blank, m, title), m.PullRequest)
	if !isWanted {
		r.omit(ReasonFiltered, "its category of release.yml excludes it")
		return
	}
	text := title.Text
	if m.PickedFrom != nil {
		text = strings.TrimSuffix(text, fmt.Sprintf(" (#%d)", m.PickedFrom[0]))
	}
	footers := slices.DeleteFunc(rd.footersOf(m), func(footer string) bool { return footer == "" || strings.EqualFold(footer, text) })
	note = note.withText(strings.Join(append([]string{asSentence(text, footers)}, footers...), "\n"))
	note.From = FromTitles
	note.Scope = title.Scope
	note.ActionRequired = note.ActionRequired || rd.isBreaking(m, title)
	r.add(note)
	r.settle()
}

// asSentence gives a title a final stop if more text follows it.
func asSentence(title string, more []string) string {
	if len(more) == 0 || strings.ContainsAny(title[len(title)-1:], ".!?:") {
		return title
	}
	return title + "."
}

// whyNoTitle returns an empty reason if the title is a note.
func (rd *reader) whyNoTitle(m Merge, title titles.Title) (Reason, string) {
	if label := rd.noneLabel(m.PullRequest); label != "" {
		return ReasonNone, "it has the label " + label
	}
	if detail := rd.whyNoNews(m, title); detail != "" {
		return ReasonNone, detail
	}
	switch {
	case slices.ContainsFunc(rd.Titles.SkipAuthors, m.isBy):
		return ReasonFiltered, "the titles of " + m.Author + " are left out"
	case len(rd.Titles.OnlyLabels) > 0 && !slices.ContainsFunc(rd.Titles.OnlyLabels, m.hasLabel):
		return ReasonFiltered, "it lacks the label " + english.Or(rd.Titles.OnlyLabels)
	case title.Text == "":
		return ReasonNoNote, "it has no title of its own"
	case rd.isBreaking(m, title):
	case rd.Titles.SkipCommits && m.Number == 0:
		return ReasonFiltered, "it belongs to no pull request, and notes.titles.skipCommits leaves those out"
	case rd.Titles.SkipUntyped && !title.HasType && !title.HasSymbol && !rd.isLabelledAsNews(m):
		return ReasonFiltered, "its title has no type, and notes.titles.skipUntyped leaves those out"
	}
	return "", ""
}

// whyNoNews returns "" unless a change is nothing to users. A symbol is its author's word on that, and a breaking change is always news.
func (rd *reader) whyNoNews(m Merge, title titles.Title) string {
	const release = "its title says that it prepares a release, or has no note"
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(title.Text) }
	isNone := slices.Contains(title.Meanings, None)
	switch {
	case title.HasSymbol && isNone:
		return release
	case title.HasSymbol, rd.isBreaking(m, title):
	case isNone && !rd.isLabelledAsNews(m):
		return "its type says that it is nothing to users; notes.titles.types can give that type a kind"
	case m.IsUpkeep:
		return "a bot changed only " + english.Or(rd.Titles.SkipBotPaths) + "; notes.titles.skipBotPaths names such folders"
	case slices.ContainsFunc(rd.skipped, matches) && !rd.doesMoreThanPrepare(m, title):
		return release
	}
	return ""
}

func (c Conventions) isLabelledAsNews(m Merge) bool {
	byLabels := c.classify(c.blankNote(m, body.Body{}), m, titles.Title{})
	return byLabels.ActionRequired || slices.Contains(byLabels.Kinds, "feature") || slices.Contains(byLabels.Kinds, "bug")
}

// newsWord matches what the title of a release's own commit would not say.
var newsWord = regexp.MustCompile(`(?i)^fix|\b(?:deps|dependenc\w+|CVEs?|support|from v?\d|(?:kubernetes|k8s|go) version)`)

// doesMoreThanPrepare reports whether a change whose title names a release is a fix, a backport or a bump.
func (c Conventions) doesMoreThanPrepare(m Merge, title titles.Title) bool {
	isFix := slices.Contains(title.Meanings, "bug")
	return isFix || backportWord.MatchString(title.Text) || newsWord.MatchString(title.Text) || c.IsDependencyBot(m.PullRequest)
}

// isBy takes "renovate" for "renovate[bot]" too, as GitHub's own config does.
func (pr PullRequest) isBy(login string) bool {
	return strings.EqualFold(pr.Author, login) || strings.EqualFold(pr.Author, login+"[bot]")
}

func (c Conventions) plainLabel(name string) string {
	if meaning, ok := c.PlainLabels[name]; ok {
		return meaning
	}
	return c.PlainLabels[strings.ToLower(name)]
}

// noneLabel returns a plain label that says that there is no note, or "".
func (c Conventions) noneLabel(pr PullRequest) string {
	for _, name := range pr.Labels {
		if c.plainLabel(name) == None {
			return name
		}
	}
	return ""
}

// classify gives a note its kinds and urgency from the plain labels, or else from its author or its title.
func (c Conventions) classify(note Note, m Merge, title titles.Title) Note {
	var labelled []string
	for _, name := range m.Labels {
		labelled = append(labelled, c.plainLabel(name))
	}
	var byBot []string
	// Where bumps have no section, they go where their titles say.
	hasSection := slices.ContainsFunc(c.Sections, func(s Section) bool { return slices.Contains(s.Kinds, "dependency") })
	if (hasSection || !title.HasType) && (c.IsDependencyBot(m.PullRequest) || c.carriesBump(m)) {
		byBot = []string{"dependency"}
	}
	for _, meanings := range [][]string{labelled, byBot, title.Meanings} {
		note.ActionRequired = note.ActionRequired || slices.Contains(meanings, Urgent)
		kinds := slices.DeleteFunc(slices.Clone(meanings), func(word string) bool { return word == "" || word == Urgent || word == None })
		if len(note.Kinds) == 0 && len(kinds) > 0 {
			slices.Sort(kinds)
			note.Kinds = slices.Compact(kinds)
		}
	}
	note.Feature = slices.Contains(note.Kinds, "feature")
	return note
}

// IsDependencyBot reports whether such a bot opened a pull request.
func (c Conventions) IsDependencyBot(pr PullRequest) bool {
	author := strings.ToLower(pr.Author)
	return slices.ContainsFunc(c.DependencyBots, func(bot string) bool {
		isAuthor := pr.isBy(bot) || strings.HasPrefix(author, strings.ToLower(bot)) && c.IsBot(author)
		return isAuthor || strings.HasPrefix(pr.Branch, bot+"/")
	})
}

// botLogin matches "sample[bot]", "sample-bot", "sample-robot", "sample-ci", and GitHub's own agent, whose login has no such ending.
var botLogin = regexp.MustCompile(`(?i)(?:\[bot\]|[-_](?:ro)?bot|-ci|^copilot)$`)

// IsBot reports whether a login is a bot's.
func (c Conventions) IsBot(login string) bool {
	return botLogin.MatchString(login) || containsFold(c.BackportBots, login) || containsFold(c.DependencyBots, login)
}

func (c Conventions) isBreaking(m Merge, title titles.Title) bool {
	return title.Breaking || len(c.footersOf(m)) > 0
}

// footersOf returns what the "BREAKING CHANGE:" footers of the description say, or else those of the commit.
func (c Conventions) footersOf(m Merge) []string {
	_, message, _ := strings.Cut(m.Message, "\n")
	for _, text := range []string{m.Body, message} {
		// A bot's description quotes the notes of other projects.
		if !strings.Contains(text, "BREAKING") || c.IsDependencyBot(m.PullRequest) {
			continue
		}
		if footers := slices.DeleteFunc(titles.Footers(body.Text(text)), body.IsNone); len(footers) > 0 {
			return slices.Compact(footers)
		}
	}
	return nil
}

var backportWord = regexp.MustCompile(`(?i)backport|cherry[- ]?pick`)

// leavesTitleToOriginals reports whether a backport's title counts only if its
// originals give no note. It counts first if someone wrote it for the backport.
func (rd *reader) leavesTitleToOriginals(m Merge, originals []int) bool {
	if !rd.Reads(FromTitles) || originals == nil {
		return false
	}
	own := rd.parseTitle(m.PullRequest).Text
	original, found := rd.pulls[originals[0]]
	if !found || len(originals) > 1 || own == "" || backportWord.MatchString(own) {
		return true
	}
	hasBlock := rd.Reads(FromBlocks) && rd.HasBlock(original.PullRequest)
	return hasBlock || strings.Contains(own, rd.parseTitle(original.PullRequest).Text)
}
