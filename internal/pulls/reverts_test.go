package pulls

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
)

func id(name string) string { return name + strings.Repeat("0", 40-len(name)) }

func commit(name, message string, parents ...string) git.Commit {
	c := git.Commit{ID: id(name), Message: message}
	for _, parent := range parents {
		c.Parents = append(c.Parents, id(parent))
	}
	return c
}

func undoing(names ...string) string {
	message := "Undo\n"
	for _, name := range names {
		message += "\nThis reverts commit " + id(name) + "."
	}
	return message
}

// #1 is the merge c of the commits a and b. The commit d follows it.
func TestOnlyAWholePullRequestCountsAsReverted(t *testing.T) {
	for _, tt := range []struct {
		name, message string
		by            int
		want          string
	}{
		{"its merge", undoing("c"), 2, "[#1] []"},
		{"all of its commits", undoing("a", "b"), 2, "[#1] []"},
		{"a short hash", "Undo\n\nThis reverts commit c000000.", 2, "[#1] []"},
		{"a list of short hashes", "revert: the halves\n\nRefs: a000000, b00000000", 2, "[#1] []"},
		{"references that are no revert's", "fix: the revert\n\nRefs: a000000, b00000000", 2, "[] []"},
		{"too short a hash", "Undo\n\nThis reverts commit c00000.", 2, "[] []"},
		{"one commit twice", undoing("a", "a"), 2, "[] []"},
		{"one of its commits", undoing("a"), 2, "[] []"},
		{"a commit outside the range", undoing("f"), 2, "[] []"},
		{"by a commit of no pull request", undoing("c"), 0, "[] [#1]"},
	} {
		g := newGraph([]git.Commit{
			commit("a", "One half", "e"),
			commit("b", "The other half", "a"),
			commit("c", "Merge", "e", "b"),
			commit("d", tt.message, "c"),
		})
		g.byID[id("c")].PR = 1
		g.byID[id("d")].PR = tt.by
		undone := g.reverts(func(int) string { return "" })
		if got := fmt.Sprint(undone[changelog.Ref{PR: 2}], undone[changelog.Ref{Commit: id("d")}]); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}
