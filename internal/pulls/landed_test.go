package pulls_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// land finds the pull requests of one commit, given the lines of a file of them.
func land(t *testing.T, subject string, records ...string) *pulls.Landed {
	t.Helper()
	var history testrepo.Builder
	start := history.Commit("Start", nil)
	end := history.Commit(subject, nil, start)
	p := testproject.Build(t, &history)
	finder, err := pulls.Open(p.ForPulls(), pulls.Options{File: p.Write("prs.jsonl", strings.Join(records, "\n"))})
	if err != nil {
		t.Fatal(err)
	}
	landed, err := finder.Landed(t.Context(), history.ID(start), history.ID(end))
	if err != nil {
		t.Fatal(err)
	}
	return landed
}

func TestASubjectDoesNotLandAnOpenPullRequest(t *testing.T) {
	open := land(t, "Prepare for the cache (#1)", `{"number": 1, "body": "", "state": "open"}`)
	if len(open.Merges) != 0 || open.Omitted[0].Reason != changelog.ReasonNoPR {
		t.Errorf("open: got %+v and %+v", open.Merges, open.Omitted)
	}
	merged := land(t, "Add the cache (#1)", `{"number": 1, "body": "", "merged": true}`)
	if len(merged.Merges) != 1 || len(merged.Omitted) != 0 {
		t.Errorf("merged: got %+v and %+v", merged.Merges, merged.Omitted)
	}
}

func TestABackportIsFollowedToTheFirstOriginal(t *testing.T) {
	landed := land(t, "Fix a crash (#4)",
		`{"number": 4, "body": "Backport of #3"}`,
		`{"number": 3, "body": "Backport of #2"}`,
		`{"number": 2, "body": "The fix itself."}`,
		`{"number": 1, "body": "Something else."}`)
	var numbers []int
	for _, pr := range landed.Pulls {
		numbers = append(numbers, pr.Number)
	}
	if got := fmt.Sprint(numbers); got != "[2 3 4]" {
		t.Errorf("read %s", got)
	}
}
