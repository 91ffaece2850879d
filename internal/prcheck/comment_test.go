package prcheck_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/prcheck"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

var commentOnSeven = prcheck.Request{Number: 7, Comment: true}

// comments stops the test unless GitHub holds that many.
func (f *fixture) comments(want int) []fakegithub.Post {
	f.t.Helper()
	posts := f.server.Posts()
	if len(posts) != want {
		f.t.Fatalf("want %d comments, got %+v", want, posts)
	}
	return posts
}

func TestOneCommentFollowsTheFindings(t *testing.T) {
	const resolved = "All findings are resolved."
	f := newFixture(t, nil, nil)
	f.propose(says("Added a flag"))
	f.check(commentOnSeven, "#7 note-style")
	first := f.comments(1)[0].Body
	wantIn(t, first, "`note-style`", "The changelog will say:", "Added a flag")
	if strings.Contains(first, resolved) {
		t.Errorf("a finding is called resolved:\n%s", first)
	}

	f.propose(aNote)
	f.check(commentOnSeven)
	wantIn(t, f.comments(1)[0].Body, "no findings", resolved)
}

func TestThereIsNoCommentWithoutAFinding(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.propose(aNote)
	f.check(commentOnSeven)
	f.comments(0)
}

func TestThereIsNoCommentUnlessItIsAskedFor(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.propose("")
	f.check(seven, "#7 missing-note")
	f.comments(0)
}

func TestACommentThatIsRefusedIsOnlyAWarning(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.serve(fakegithub.Options{Lacks: fakegithub.ReadOnly()})
	f.propose("")
	f.check(commentOnSeven, "#7 missing-note")
	wantIn(t, f.Logged(), "warning: could not comment", "pull-requests: write")
}

func TestACommentNeedsAToken(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.GitHub.Token = ""
	f.propose("")
	f.check(commentOnSeven, "#7 missing-note")
	wantIn(t, f.Logged(), "warning: could not comment: GITHUB_TOKEN is not set")
}

func TestACommentNeedsAPullRequest(t *testing.T) {
	f := newFixture(t, nil, nil)
	request := f.describe("")
	request.Comment = true
	f.check(request, "missing-note")
	wantIn(t, f.Logged(), "warning: there is no pull request to comment on yet")
}
