package pulls

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/titles"
)

// dropFalseHints leaves each number to the commits of one change. Any other commit that names it then
// counts as one of no pull request, and so keeps a note of its own.
func (g graph) dropFalseHints() {
	isForeign := map[string]bool{}
	byNumber := map[int][]*Commit{}
	for _, c := range g.commits {
		// A side branch with a root of its own is another repository's history, and has that one's numbers.
		isForeign[c.ID] = c.via != nil && !slices.ContainsFunc(c.Parents, func(parent string) bool { return !isForeign[parent] })
		if isForeign[c.ID] {
			c.hint = hint{}
		}
		if c.hint.number != 0 {
			byNumber[c.hint.number] = append(byNumber[c.hint.number], c)
		}
	}
	for _, rivals := range byNumber {
		best := slices.MinFunc(rivals, func(a, b *Commit) int { return a.doubtfulness() - b.doubtfulness() })
		for _, c := range rivals {
			if c != best && !isSameTitle(c.title(), best.title()) {
				c.hint = hint{}
			}
		}
	}
}

// doubtfulness is least for a merge on the range's own line of commits.
func (c *Commit) doubtfulness() int {
	doubts := 0
	if c.via != nil {
		doubts++
	}
	if !c.hint.explicit {
		doubts += 2
	}
	return doubts
}

// title returns that of the pull request which the commit names.
func (c *Commit) title() string { return pullIn(c.Commit, c.hint).Title }

// titleKey is the same for a title and for those of its backports.
func titleKey(title string) string {
	return strings.ToLower(strings.TrimSuffix(titles.WithoutBackportMarks(title), "."))
}

func isSameTitle(a, b string) bool { return titleKey(a) == titleKey(b) }
