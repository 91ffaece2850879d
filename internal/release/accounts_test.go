package release_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// tangle draws a history whose numbers clash, with batches, reverts and merges of every kind.
func tangle(t *rapid.T) (history *testrepo.Builder, start, end testrepo.Mark) {
	history = &testrepo.Builder{}
	start = history.Commit("Start", nil)
	end = start
	for i := range rapid.IntRange(1, 12).Draw(t, "commits") {
		numbers := strings.NewReplacer("A", fmt.Sprint(rapid.IntRange(1, 5).Draw(t, "a")), "B", fmt.Sprint(rapid.IntRange(1, 5).Draw(t, "b")), "I", fmt.Sprint(i))
		message := func() string {
			return numbers.Replace(rapid.SampledFrom([]string{
				"fix: work I", "fix: work A (#A)", "fix: work I (#A)", "fix: work A (#A) (#B)", "ci: work I (#A)", "[1.0] fix: work A (#B)",
				`Revert "fix: work A (#A)" (#B)`, "Cherry-picks (#A)", "Cherry-picks (#B)\n\n* fix: work A (#A)\n\n* fix: picked I (#1I)",
				"Cherry-picks\n\n* fix: work A (#A)\n\n* fix: work B (#B)", "Merge pull request #A from dev-a/cherry-pick-B-to-1.0\n\nfix: work B",
			}).Draw(t, "message"))
		}
		var files testrepo.Files
		if rapid.Bool().Draw(t, "fragment") {
			files = testrepo.Files{numbers.Replace("changelogs/unreleased/B-dev-a"): numbers.Replace("Work I.")}
		}
		parents := []testrepo.Mark{end}
		switch rapid.IntRange(0, 3).Draw(t, "shape") {
		case 0:
			parents = append(parents, history.Commit(message(), files, end))
		case 1:
			parents = append(parents, history.Commit(message(), nil))
		}
		end = history.Commit(message(), files, parents...)
	}
	return history, start, end
}

func TestEveryCommitIsAccountedFor(t *testing.T) {
	property.Check(t, 60, func(rt *rapid.T) {
		history, start, end := tangle(rt)
		p := testproject.Open(t, history.Build(t).Root)
		defer p.Folder.Close()
		p.Config.Notes.From = strings.Fields(rapid.SampledFrom([]string{"titles", "fragments", "blocks", "fragments titles"}).Draw(rt, "from"))
		request := release.Request{Range: history.ID(start) + ".." + history.ID(end), Pulls: pulls.Options{From: pulls.FromCommits}}
		result, err := release.Build(t.Context(), p.Project, request)
		if err != nil {
			rt.Fatalf("%v, from %v in\n%s", err, p.Config.Notes.From, testrepo.Git(t, p.Repo.Root, "log", "--graph", "--name-only", "--format=%h %B"))
		}
		if err := result.Landed.CheckAccounts(changelog.Release{}); err == nil {
			rt.Fatal("a release with nothing in it passes the check")
		}
	})
}
