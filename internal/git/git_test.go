package git_test

import (
	"testing"
	"testing/fstest"

	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

func TestTreeIsAFileSystem(t *testing.T) {
	var b testrepo.Builder
	commit := b.Commit("Start", testrepo.Files{"a.go": "a", "a/b c.go": "b", "a.b/é.go": ""})
	if err := fstest.TestFS(b.Build(t).Tree(b.ID(commit)), "a.go", "a/b c.go", "a.b/é.go"); err != nil {
		t.Error(err)
	}
}

func TestLogGoesByAncestryWhenClocksAreWrong(t *testing.T) {
	b := testrepo.Builder{Clock: 1000}
	shared := b.Commit("Shared", nil, b.Commit("Start", nil))
	b.Clock = 0
	from := shared
	for range 20 {
		from = b.Commit("Dated before its parent", nil, from)
	}
	to := b.Commit("In range", nil, shared)
	commits, err := b.Build(t).Log(b.ID(from), b.ID(to))
	if err != nil || len(commits) != 1 || commits[0].Subject() != "In range" {
		t.Errorf("got %v, %v", commits, err)
	}
}
