package github

import (
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
	"github.com/gatelog/gatelog/internal/testutil/property"
)

const anonymousQuota = 60

// anonymous returns a rig with pull requests 1 to n and no token, that wants every step-th from first to last.
func anonymous(t *testing.T, n, first, last, step int) *rig {
	r := newRig(t, n, fakegithub.Options{Quota: anonymousQuota})
	r.token = ""
	for number := range r.want {
		if number < first || number > last || (number-first)%step != 0 {
			delete(r.want, number)
		}
	}
	return r
}

func TestWithNoTokenPagesSaveRequests(t *testing.T) {
	for _, tt := range []struct {
		name                        string
		first, last, step, requests int
	}{
		{"the newest release", 4601, 5000, 1, 7},
		{"a release before 2,000 later pull requests", 2701, 3000, 1, 25},
		{"a patch release", 4000, 4500, 10, 13},
		{"an old and small patch release", 100, 290, 10, 23},
		{"one pull request", 10, 10, 1, 3},
		{"a few, far apart", 100, 4100, 1000, 8},
	} {
		r := anonymous(t, 5000, tt.first, tt.last, tt.step)
		if stats := r.mustFetchAll(); stats.Requests > tt.requests {
			t.Errorf("%s took %d requests", tt.name, stats.Requests)
		}
		if stats := r.mustFetchAll(); stats.Requests > 2 {
			t.Errorf("%s took %d requests again", tt.name, stats.Requests)
		}
	}
}

func TestPagesAreKeptForOtherRanges(t *testing.T) {
	r := anonymous(t, 500, 110, 150, 1)
	r.mustFetchAll()
	r.options.Offline = true
	found, _, err := r.client().Fetcher(r.options).ByNumber(t.Context(), []int{170})
	if err != nil || !reflect.DeepEqual(found[170], samplePull(170)) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestPagesFindMergeCommits(t *testing.T) {
	r := anonymous(t, 1000, 601, 1000, 1)
	var commits []string
	want := map[string][]changelog.PullRequest{}
	for _, pr := range r.want {
		commits = append(commits, pr.MergeCommit)
		want[pr.MergeCommit] = []changelog.PullRequest{pr}
	}
	found, _, err := r.client().Fetcher(r.options).ByCommit(t.Context(), commits)
	if requests := r.TakeStats().Requests; err != nil || !reflect.DeepEqual(found, want) || requests > 5 {
		t.Errorf("found %d in %d requests: %v", len(found), requests, err)
	}
}

func TestWhatTheQuotaCannotCoverIsRefusedEarly(t *testing.T) {
	r := anonymous(t, 10_000, 50, 9900, 100)
	_, _, err := r.fetch()
	if requests := r.TakeStats().Requests; !errors.Is(err, ErrNoToken) || requests > 10 {
		t.Errorf("after %d requests: %v", requests, err)
	}
}

func TestPagesNeverCostMuchMoreThanSingleRequests(t *testing.T) {
	property.Check(t, 20, func(rt *rapid.T) {
		r := newRig(t, 0, fakegithub.Options{})
		defer r.Close()
		r.token = ""
		r.options.CacheDir = ""
		// Issues take up numbers too, and more of them at some times than at others.
		number := 10_000
		for range rapid.IntRange(1, 5).Draw(rt, "periods") {
			gap := rapid.IntRange(1, 50).Draw(rt, "gap")
			wantedOneIn := rapid.SampledFrom([]int{1, 7, 90, 1000}).Draw(rt, "wantedOneIn")
			for i := range rapid.IntRange(1, 250).Draw(rt, "length") {
				number += gap
				r.Put(fakegithub.Pull{PullRequest: samplePull(number)})
				if i%wantedOneIn == 0 {
					r.want[number] = samplePull(number)
				}
			}
		}
		const fixed = 3 // the list of updates, the issue, and the first page
		if stats := r.mustFetchAll(); stats.Requests > len(r.want)+fixed {
			rt.Errorf("%d requests for %d pull requests", stats.Requests, len(r.want))
		}
	})
}
