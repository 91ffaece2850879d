package prcheck_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/prcheck"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// event returns the request of a workflow that runs for #7, as it was described at the time.
func (f *fixture) event(name, body string) prcheck.Request {
	const payload = `{"pull_request": {"number": 7, "state": "open", "body": %q, "head": {"sha": %q}, "base": {"ref": "main", "sha": %q}}}`
	return prcheck.Request{Event: prcheck.Event{Name: name, Path: f.tempFile(fmt.Sprintf(payload, body, f.head, f.base))}}
}

func TestARerunReadsTheCurrentDescription(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.propose(aNote)
	f.check(f.event("pull_request", ""))

	f.serve(refusesToken)
	f.check(f.event("pull_request", ""), "#7 missing-note")
	wantIn(t, f.Logged(), "warning: using the description in the event")
}

func TestAWorkflowThatChecksOutTheBaseStillChecksThePullRequest(t *testing.T) {
	f := newFixture(t, atAlpha, atBeta)
	f.GitHub.Token = ""
	f.check(f.event("pull_request", aNote), "features.go:6:17: #7 gate-change-unnoted")
}

func TestATestMergeIsReportedOnTheAuthorsLines(t *testing.T) {
	const licence = "// Copyright.\n\n"
	var history testrepo.Builder
	start := history.Commit("Start", atAlpha)
	work := history.Commit("Work", atBeta, start)
	// The base has moved on since the event, with a gate that is not the author's.
	tip := history.Commit("Move on", testrepo.Files{
		"features.go":      licence + atAlpha["features.go"],
		"more/features.go": strings.ReplaceAll(atAlpha["features.go"], "WidgetCache", "GadgetQueue"),
	}, start)
	history.Commit("Test merge", testrepo.Files{"features.go": licence + atBeta["features.go"]}, tip, work)
	f := open(t, testproject.Build(t, &history).Folder.Root)
	f.base = history.ID(start)
	f.head = history.ID(work)
	f.propose(aNote)
	f.check(f.event("pull_request", aNote), "features.go:6:17: #7 gate-change-unnoted")
}

func TestAShallowCloneFetchesWhatItLacks(t *testing.T) {
	remote := newFixture(t, atAlpha, atBeta)
	testrepo.Git(t, remote.Folder.Root, "update-ref", "refs/pull/7/head", remote.head)
	clone := t.TempDir()
	testrepo.Git(t, clone, "clone", "-q", "--depth=1", "--no-local", remote.Folder.Root, ".")
	f := open(t, clone)
	f.base = remote.base
	f.head = remote.head
	f.propose(aNote)
	f.check(seven, "features.go:6:17: #7 gate-change-unnoted")
	if head := testrepo.Git(t, clone, "rev-parse", "HEAD"); head != f.base {
		t.Errorf("HEAD moved to %s", head)
	}
}

func TestAMergeQueueNeedsGitHubAndGetsNoComment(t *testing.T) {
	const payload = `{"merge_group": {"head_ref": "refs/heads/gh-readonly-queue/main/pr-7-0a1b", "head_sha": %q, "base_sha": %q}}`
	f := newFixture(t, nil, nil)
	event := prcheck.Event{Name: "merge_group", Path: f.tempFile(fmt.Sprintf(payload, f.head, f.base))}
	request := prcheck.Request{Event: event, Comment: true}
	f.propose(says("Added a flag"))
	f.check(request, "#7 note-style")
	f.comments(0)

	f.serve(refusesToken)
	_, err := f.try(request)
	wantIn(t, fmt.Sprint(err), "reading #7")
}

func TestPullRequestTargetDoesNotTakeHEADForTheCode(t *testing.T) {
	f := newFixture(t, atAlpha, atBeta)
	testrepo.Git(t, f.Folder.Root, "-c", "user.name=dev-a", "-c", "user.email=dev-a@example.com", "commit", "-q", "--allow-empty", "-m", "Move on")
	f.propose(aNote)
	f.check(f.event("pull_request_target", aNote), "features.go:6:17: #7 gate-change-unnoted")
}

func TestARerunLearnsThatThePullRequestHasMerged(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.mergedAt(f.head)
	if result := f.check(f.event("pull_request", aNote)); !result.Merged {
		t.Errorf("want it merged, got %+v", result)
	}
}
