package pulls

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/notes/titles"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// SilentBatchError warns of a pull request that carries cherry-picks, and does not say which.
type SilentBatchError struct {
	PR    int
	Title string
}

func (e SilentBatchError) Error() string {
	return fmt.Sprintf("#%d, %q, seems to carry cherry-picks and does not say which, so they have one entry between them", e.PR, e.Title)
}

var (
	pickedFrom = lazyregexp.New(`(?m)^\(cherry picked from commit ([0-9a-f]{40,64})\)`)
	// speaksOfPicks matches a title such as "Cherry-picks for v1.4.1".
	speaksOfPicks = lazyregexp.New(`(?i)\b(?:cherry[- ]?pick|backport)(?:s|ed|ing)?\b`)
	// batchWords are all that such a title has if it says nothing of the change.
	batchWords = lazyregexp.New(`(?i)\b(?:cherry[- ]?pick|backport)\w*|\[[^\]]*\]|^\w+(?:\([^()]*\))?:|\S*\d\.\d\S*|\b\d+\b|` +
		`\b(?:for|to|into|onto|on|of|from|the|and|some|various|several|batch|round|patch|release|branch|main|master|commits?|changes|(?:bug ?)?fixes|prs)\b|\W`)
)

// isMarked reports whether a title has what backport tools add to one.
func isMarked(title string) bool {
	return titles.WithoutBackportMarks(title) != strings.Join(strings.Fields(title), " ")
}

func isOnlyBatch(title string) bool {
	return speaksOfPicks.MatchString(title) && batchWords.ReplaceAllString(title, "") == ""
}

// doubleNumber returns the 12 of a squash such as "Fix a crash (#12) (#14)". It may as well be an issue.
func doubleNumber(m changelog.Merge) []int {
	if h := readHint(m.Title); h.number != 0 && !h.explicit && h.number != m.Number && m.BackportOf() == nil {
		return []int{h.number}
	}
	return nil
}

func withoutNumber(title string) string { return cmp.Or(readHint(title).title, title) }

// mayBeBackport reports whether a pull request shows a sign of being one, and does not say of what.
func (f *Finder) mayBeBackport(m changelog.Merge) bool {
	if m.BackportOf() != nil || f.project.Config.Notes.IsDependencyBot(m.PullRequest) {
		return false
	}
	hasWord := strings.Contains(strings.ToLower(m.Title), "pick") || strings.Contains(strings.ToLower(m.Title), "backport")
	return hasWord || strings.Contains(m.Message, "(cherry picked") || doubleNumber(m) != nil || isMarked(m.Title)
}

// trace returns a backport with what it is of, and the changes that it carries if it is a batch.
func (f *Finder) trace(l *Landed, m changelog.Merge, others *elsewhere) (changelog.Merge, []changelog.Merge) {
	picks := picksIn(m, others)
	// A description's own note tells of the whole batch. A squash's message only repeats the notes of the picks.
	speaksForAll := !l.OnlyMessages && f.project.Config.Notes.Answers(m.PullRequest)
	switch {
	case speaksForAll && len(picks) > 1:
	case len(picks) > 1, len(picks) == 1 && isOnlyBatch(m.Title) && !speaksForAll:
		return l.unpack(m, picks)
	case len(picks) == 1 && picks[0].Number != 0:
		m.PickedFrom = []int{picks[0].Number}
	case isOnlyBatch(m.Title) && !speaksForAll && len(l.byID[m.Commit].Parents) < 2:
		l.Doubts = append(l.Doubts, SilentBatchError{PR: m.Number, Title: m.Title})
	default:
		m.PickedFrom = others.originalOf(m, l.byID[m.Commit])
	}
	return m, nil
}

// unpack leaves out the picks that the range has by themselves, or in an earlier batch.
func (l *Landed) unpack(batch changelog.Merge, picks []changelog.Merge) (changelog.Merge, []changelog.Merge) {
	batch.IsBatch = true
	var numbered []changelog.Merge
	for _, pick := range picks {
		pick.CarriedBy = batch.Number
		isListed := slices.ContainsFunc(l.Merges, func(m changelog.Merge) bool { return m.Number == pick.Number })
		switch {
		case isListed || l.isCarried[pick.Ref()] || l.byID[pick.Commit] != nil:
		case pick.Number == 0:
			l.pickedCommits[batch.Commit] = append(l.pickedCommits[batch.Commit], pick)
		default:
			pick.Commit = batch.Commit
			numbered = append(numbered, pick)
			batch.Carries = append(batch.Carries, pick.Number)
		}
		l.isCarried[pick.Ref()] = true
	}
	return batch, numbered
}

// picksIn reads a squash's message. It has a bullet for each commit, and a pick that
// was itself a squash has bullets of its own, which name no pull request.
func picksIn(squash changelog.Merge, others *elsewhere) []changelog.Merge {
	var picks []changelog.Merge
	add := func(text, original string) {
		pick, ok := others.pick(text, original)
		isKnown := slices.ContainsFunc(picks, func(p changelog.Merge) bool { return p.Ref() == pick.Ref() })
		if ok && !isKnown && pick.Number != squash.Number && (original != "" || speaksOfPicks.MatchString(squash.Title)) {
			picks = append(picks, pick)
		}
	}
	_, body, _ := strings.Cut(squash.Message, "\n")
	var text strings.Builder
	for line := range strings.Lines(body) {
		bullet, isBullet := strings.CutPrefix(line, "* ")
		trailer := pickedFrom.FindStringSubmatch(line)
		switch {
		case trailer != nil:
			add(text.String(), trailer[1])
			text.Reset()
		case isBullet && readHint(strings.TrimSpace(bullet)).number != 0:
			add(text.String(), "")
			text.Reset()
			text.WriteString(bullet)
		case isBullet && text.Len() == 0:
			text.WriteString(bullet)
		case text.Len() > 0:
			text.WriteString(line)
		}
	}
	add(text.String(), "")
	return picks
}

// pick returns the change that a part of a squash's message tells of. The original commit knows more, if the clone has it.
func (e *elsewhere) pick(text, original string) (changelog.Merge, bool) {
	commit := git.Commit{ID: original, Message: text}
	h := readHint(commit.Subject())
	if c := e.byID[original]; c != nil && (h.number == 0 || h.number == c.hint.number) {
		commit, h = c.Commit, c.hint
		if h.number == 0 && c.via != nil && c.via.hint.explicit {
			commit, h = c.via.Commit, c.via.hint // it is one of a pull request's commits
		}
	}
	if h.number == 0 {
		return asMerge(commit), original != "" && commit.Message != ""
	}
	return changelog.Merge{PullRequest: pullIn(commit, h), Message: commit.Message}, true
}
