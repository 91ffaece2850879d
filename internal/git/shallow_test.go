package git_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

func TestFetchingNeverMakesACloneShallower(t *testing.T) {
	var history testrepo.Builder
	tip := history.Commit("Start", nil)
	for range 30 {
		tip = history.Commit("Work", nil, tip)
	}
	topic := history.Commit("Two", nil, history.Commit("One", nil, tip))
	history.Tag("topic", topic)
	tip = history.Commit("More work", nil, tip)
	origin := history.Build(t).Root
	testrepo.Git(t, origin, "update-ref", "refs/pull/1/head", history.ID(tip))

	dir := t.TempDir()
	testrepo.Git(t, dir, "clone", "-q", "--depth=20", "--no-tags", "file://"+origin, ".")
	clone, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer clone.Close()
	if _, err := clone.FetchPull(1); err != nil {
		t.Fatal(err)
	}
	if _, err := clone.Fetch(history.ID(topic)); err != nil {
		t.Fatal(err)
	}
	if err := clone.Deepen(time.Second, history.ID(tip), history.ID(topic)); err != nil {
		t.Fatal(err)
	}
	if _, err := clone.MergeBase(history.ID(tip), history.ID(topic)); err != nil {
		t.Error(err)
	}
	if depth := len(strings.Fields(testrepo.Git(t, dir, "rev-list", "HEAD"))); depth < 20 {
		t.Errorf("the clone has %d commits, where it had 20", depth)
	}
}
