package pulls

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
)

// squash is what the message of a batch lists.
type squash struct {
	picks []changelog.Merge
	// own are the subjects of the fixes and the features that were made for the batch itself.
	own []string
}

var (
	pickedFrom = regexp.MustCompile(`(?m)^\(cherry picked from commit ([0-9a-f]{40,64})\)`)
	newsBullet = regexp.MustCompile(`(?m)^\* ((?:feat|fix)(?:\([^()]*\))?!?: .*\S)`)
	// revertBullet captures the subject of the commit that it undoes.
	revertBullet = regexp.MustCompile(`^\* Revert "(.*)"\s*$`)
)

// readSquash reads a message with a bullet for each commit. A pick that was itself a squash has
// bullets of its own, which name no pull request.
func (e *otherBranches) readSquash(m changelog.Merge) squash {
	var s squash
	var text strings.Builder
	finish := func(original string) {
		pick, ok := e.pick(text.String(), original)
		isKnown := slices.ContainsFunc(s.picks, func(p changelog.Merge) bool { return p.Ref() == pick.Ref() })
		switch {
		case !ok:
			s.own = append(s.own, submatches(newsBullet, "* "+text.String())...)
		case !isKnown && pick.Number != m.Number && (original != "" || speaksOfPicks.MatchString(m.Title) || namesNoChange(m.Title)):
			s.picks = append(s.picks, pick)
		}
		text.Reset()
	}
	_, body, _ := strings.Cut(m.Message, "\n")
	for line := range strings.Lines(body) {
		bullet, isBullet := strings.CutPrefix(line, "* ")
		trailer := pickedFrom.FindStringSubmatch(line)
		undo := cmp.Or(submatches(revertBullet, line)...)
		undone := readHint(undo).number
		switch {
		case trailer != nil:
			finish(trailer[1])
		case undone != 0 && strings.Contains(body, "\n* "+undo+"\n"):
			finish("")
			s.picks = slices.DeleteFunc(s.picks, func(p changelog.Merge) bool { return p.Number == undone })
		case isBullet && readHint(strings.TrimSpace(bullet)).number != 0:
			finish("")
			text.WriteString(bullet)
		case isBullet && text.Len() == 0:
			text.WriteString(bullet)
		case text.Len() > 0:
			text.WriteString(line)
		}
	}
	finish("")
	return s
}

// pick returns the change that a part of a squash's message tells of. The original commit knows more, if the clone has it.
func (e *otherBranches) pick(text, original string) (changelog.Merge, bool) {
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
	return changelog.Merge{PullRequest: pullIn(commit, h), Message: commit.Message, AuthorName: commit.MappedName}, true
}
