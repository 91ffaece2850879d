package github

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

func lacking(permissions ...fakegithub.Permission) fakegithub.Options {
	return fakegithub.Options{Lacks: permissions}
}

func TestAMissingPermissionIsNamedAtOnce(t *testing.T) {
	byNumber := func(r *rig) error {
		_, _, err := r.fetch()
		return err
	}
	byCommit := func(r *rig) error {
		_, _, err := r.client().Fetcher(r.options).ByCommit(t.Context(), []string{r.want[1].MergeCommit})
		return err
	}
	one := func(r *rig) error {
		_, _, err := r.client().PullRequest(t.Context(), 1)
		return err
	}
	comment := func(r *rig) error { return r.client().Comment(t.Context(), 1, "Text", false) }
	publish := func(r *rig) error {
		_, err := r.client().SaveDraft(t.Context(), sampleRelease(), false)
		return err
	}
	for _, tt := range []struct {
		lacks fakegithub.Permission
		job   func(*rig) error
	}{
		{fakegithub.ReadPulls, byNumber},
		{fakegithub.ReadPulls, byCommit},
		{fakegithub.ReadContents, byCommit},
		{fakegithub.ReadPulls, one},
		{fakegithub.ReadPulls, comment},
		{fakegithub.WritePulls, comment},
		{fakegithub.ReadContents, publish},
		{fakegithub.WriteContents, publish},
	} {
		r := newRig(t, 300, lacking(tt.lacks))
		err := tt.job(r)
		if err == nil || !strings.Contains(err.Error(), string(tt.lacks)) {
			t.Errorf("without %s: %v", tt.lacks, err)
		}
		if requests := r.TakeStats().Requests; requests > 4 {
			t.Errorf("without %s, it went on for %d requests", tt.lacks, requests)
		}
	}
}

func TestARefusalWithNoTokenAsksForOne(t *testing.T) {
	r := newRig(t, 3, lacking(fakegithub.ReadPulls))
	r.token = ""
	if _, _, err := r.fetch(); !errors.Is(err, ErrNoToken) {
		t.Errorf("got %v", err)
	}
}

func TestPullRequestsThatTheTokenCannotSeeAreSkipped(t *testing.T) {
	commit := samplePull(1).MergeCommit
	withError := `{"data": {"repository": {"nameWithOwner": "example/widgets", "c` + commit + `": {"associatedPullRequests": {"nodes": [null,
		{"number": 1, "merged": true, "repository": {"nameWithOwner": "example/widgets"}, "labels": {"nodes": []}}]}}}},
		"errors": [{"type": "FORBIDDEN", "path": ["repository", "c` + commit + `", "associatedPullRequests", "nodes", 0]}]}`
	for _, options := range []fakegithub.Options{{}, answering(second, 200, withError)} {
		r := newRig(t, 1, options)
		for number := 10; number < 17; number++ {
			r.Put(fakegithub.Pull{PullRequest: changelog.PullRequest{Number: number}, Commits: []string{commit}, Hidden: true})
		}
		found, failed, err := r.client().Fetcher(r.options).ByCommit(t.Context(), []string{commit})
		if err != nil || len(failed) > 0 || len(found[commit]) != 1 || found[commit][0].Number != 1 {
			t.Errorf("found %v; failed: %v; error: %v", found, failed, err)
		}
	}
}

func TestANodeThatGitHubFailedOnIsNotSkipped(t *testing.T) {
	commit := samplePull(1).MergeCommit
	broken := `{"data": {"repository": {"c` + commit + `": {"associatedPullRequests": {"nodes": [null]}}}},
		"errors": [{"type": "INTERNAL", "path": ["repository", "c` + commit + `", "associatedPullRequests", "nodes", 0]}]}`
	r := newRig(t, 1, answering(func(n int) bool { return n > 1 }, 200, broken))
	_, failed, err := r.client().Fetcher(r.options).ByCommit(t.Context(), []string{commit})
	if err != nil || failed[commit] == nil {
		t.Errorf("failed: %v; error: %v", failed, err)
	}
}

func TestARefusedConnectionStopsTheRun(t *testing.T) {
	for _, token := range []string{token, ""} {
		r := newRig(t, 300, fakegithub.Options{})
		r.token = token
		r.Close()
		_, _, err := r.fetch()
		if !errors.Is(err, ErrUnreachable) || r.slept > 3*time.Second {
			t.Errorf("after waits of %s: %v", r.slept, err)
		}
	}
}
