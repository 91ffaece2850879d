package pulls

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/titles"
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
	// speaksOfPicks matches a title such as "Cherry-picks for v1.4.1".
	speaksOfPicks = regexp.MustCompile(`(?i)\b(?:cherry[- ]?pick|backport)(?:s|ed|ing)?\b`)
	namesPatch    = regexp.MustCompile(`\d\.\d+\.[1-9]`)
	// batchWords are all that such a title has if it says nothing of the change.
	batchWords = regexp.MustCompile(`(?i)\b(?:cherry[- ]?pick|backport)\w*|\[[^\]]*\]|^\w+(?:\([^()]*\))?:|\S*\d\.\d\S*|\b\d+\b|` +
		`\b(?:for|to|into|onto|on|of|from|the|and|some|various|several|batch|round|patch|prep(?:are)?|cut|hotfix|version|release|branch|main|master|commits?|changes|(?:bug ?)?fixes|prs)\b|\W`)
)

// hasBackportMark reports whether a title has what backport tools add to one.
func hasBackportMark(title string) bool {
	return titles.WithoutBackportMarks(title) != strings.Join(strings.Fields(title), " ")
}

// namesNoChange reports whether a title, such as "Prepare v1.4.1" or "Backports", says nothing of the change.
func namesNoChange(title string) bool {
	return (speaksOfPicks.MatchString(title) || namesPatch.MatchString(title)) && batchWords.ReplaceAllString(title, "") == ""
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
	if m.BackportOf() != nil || f.in.Conventions.IsDependencyBot(m.PullRequest) {
		return false
	}
	hasWord := strings.Contains(strings.ToLower(m.Title), "pick") || strings.Contains(strings.ToLower(m.Title), "backport")
	isRelease := strings.Contains(m.Message, "\n* ") && namesNoChange(m.Title)
	return hasWord || isRelease || strings.Contains(m.Message, "(cherry picked") || doubleNumber(m) != nil || hasBackportMark(m.Title)
}

// traceOne returns a backport with what it is of, and the changes that it carries if it is a batch.
func (f *Finder) traceOne(l *Landed, m changelog.Merge, others *otherBranches) (changelog.Merge, []changelog.Merge) {
	s := others.readSquash(m)
	// A description's own note tells of the whole batch. A squash's message only repeats the notes of the picks.
	speaksForAll := !l.OnlyMessages && f.in.Conventions.Answers(m.PullRequest)
	// People also pick their own commits from one branch of work to the next, and those have no numbers.
	isAllPulls := s.own == nil && !slices.ContainsFunc(s.picks, func(pick changelog.Merge) bool { return pick.Number == 0 })
	isBatch := namesNoChange(m.Title) || len(s.picks) > 1 && (isAllPulls || speaksOfPicks.MatchString(m.Title) || hasBackportMark(m.Title))
	switch {
	case isBatch && (speaksForAll || l.isUndone(m)):
	case isBatch && len(s.picks)+len(s.own) > 0:
		return l.unpack(m, s)
	case isBatch && speaksOfPicks.MatchString(m.Title) && len(l.byID[m.Commit].Parents) < 2:
		l.Doubts = append(l.Doubts, SilentBatchError{PR: m.Number, Title: m.Title})
	case len(s.picks) == 1 && s.picks[0].Number != 0 && s.own == nil:
		m.PickedFrom = []int{s.picks[0].Number}
	default:
		m.PickedFrom = others.originalOf(m, l.byID[m.Commit])
	}
	return m, nil
}

// isUndone reports whether the range reverts a whole batch, and leaves it so. The revert of one pick names the batch's commit too.
func (l *Landed) isUndone(batch changelog.Merge) bool {
	isReverted := map[changelog.Ref]bool{}
	for _, c := range slices.Backward(l.commits[l.byID[batch.Commit].position+1:]) {
		for _, target := range l.reverts[c.Ref()] {
			isReverted[target] = isReverted[target] || !isReverted[c.Ref()]
		}
		namesIt := strings.Contains(c.Message, `Revert "`+batch.Title) || strings.Contains(c.Message, "reverts commit "+batch.Commit)
		if namesIt && !isReverted[c.Ref()] && !strings.Contains(c.Subject(), `"Revert "`) {
			return true
		}
	}
	return false
}

// unpack leaves out the picks that the range has by themselves, or in an earlier batch. The batch's own work becomes its title.
func (l *Landed) unpack(batch changelog.Merge, s squash) (changelog.Merge, []changelog.Merge) {
	batch.IsBatch = s.own == nil
	if s.own != nil {
		batch.Title = strings.Join(s.own, "; ")
		batch.Body, batch.Message = "", "" // the footers there are the picks'
	}
	var numbered []changelog.Merge
	for _, pick := range s.picks {
		pick.CarriedBy, pick.Time = batch.Number, batch.Time
		isListed := slices.ContainsFunc(l.Merges, func(m changelog.Merge) bool { return m.Number == pick.Number })
		if pick.Number != 0 {
			batch.Carries = append(batch.Carries, pick.Number)
		}
		switch {
		case isListed || l.isCarried[pick.Ref()] || l.byID[pick.Commit] != nil:
		case pick.Number == 0:
			l.pickedCommits[batch.Commit] = append(l.pickedCommits[batch.Commit], pick)
		default:
			pick.Commit = batch.Commit
			numbered = append(numbered, pick)
		}
		l.isCarried[pick.Ref()] = true
	}
	return batch, numbered
}
