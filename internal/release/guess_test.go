package release_test

import (
	"fmt"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

func TestOneBlockInTenIsEnough(t *testing.T) {
	for count, want := range map[int]string{10: changelog.FromBlocks, 11: changelog.FromTitles} {
		var history testrepo.Builder
		tip := history.Commit("Start", nil)
		history.Tag("v1.0.0", tip)
		tip = history.Commit("Add a cache (#1)\n\n```release-note\nAdded a cache.\n```\n", nil, tip)
		for number := 2; number <= count; number++ {
			tip = history.Commit(fmt.Sprintf("Tidy up (#%d)", number), nil, tip)
		}
		p := testproject.Build(t, &history)
		result, err := release.Build(t.Context(), p.Project, release.Request{Pulls: pulls.Options{From: pulls.FromCommits}})
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Parts.Conventions.From[0]; got != want {
			t.Errorf("with one block in %d, notes come from %s, want %s", count, got, want)
		}
	}
}
