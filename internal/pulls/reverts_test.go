package pulls

import (
	"fmt"
	"strings"
	"testing"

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
		{"its merge", undoing("c"), 2, "[1] []"},
		{"all of its commits", undoing("a", "b"), 2, "[1] []"},
		{"one of its commits", undoing("a"), 2, "[] []"},
		{"a commit outside the range", undoing("f"), 2, "[] []"},
		{"by a commit of no pull request", undoing("c"), 0, "[] [1]"},
	} {
		g := newGraph([]git.Commit{
			commit("a", "One half", "e"),
			commit("b", "The other half", "a"),
			commit("c", "Merge", "e", "b"),
			commit("d", tt.message, "c"),
		})
		g.byID[id("c")].PR = 1
		g.byID[id("d")].PR = tt.by
		byPull, strays := g.reverts()
		if got := fmt.Sprint(byPull[2], strays); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}
