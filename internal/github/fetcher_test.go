package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

const token = "secret-token-value"

// rig is a server with pull requests 1 to n, and a clock that records waits without sleeping.
type rig struct {
	*fakegithub.Server
	t       *testing.T
	want    map[int]changelog.PullRequest
	token   string
	options FetchOptions

	mu      sync.Mutex
	longest time.Duration
	slept   time.Duration
	notices []string
}

func newRig(t *testing.T, n int, o fakegithub.Options) *rig {
	r := &rig{Server: fakegithub.Start(o), t: t, want: map[int]changelog.PullRequest{}, token: token}
	r.options = FetchOptions{CacheDir: t.TempDir(), Progress: func(int, int) {}}
	t.Cleanup(r.Close)
	for number := 1; number <= n; number++ {
		r.set(samplePull(number), time.Time{})
	}
	return r
}

// samplePull has a body that looks like a GraphQL error. Number 2 has three pages of labels.
func samplePull(number int) changelog.PullRequest {
	authors := []string{"dev-a", "ghost", "tool[bot]"}
	pr := changelog.PullRequest{
		Number:      number,
		Body:        `"errors" RATE_LIMITED`,
		Author:      authors[number%len(authors)],
		MergeCommit: fmt.Sprintf("%040d", number),
	}
	if number == 2 {
		for i := range 230 {
			pr.Labels = append(pr.Labels, fmt.Sprintf("label-%03d", i))
		}
	}
	return pr
}

func (r *rig) set(pr changelog.PullRequest, updated time.Time) {
	r.want[pr.Number] = pr
	r.Put(fakegithub.Pull{PullRequest: pr, Updated: updated})
}

func (r *rig) client() *Client {
	client, err := New(Options{
		Repo:    fakegithub.Repo,
		Token:   r.token,
		APIURL:  r.URL + "/api/v3",
		MaxWait: 15 * time.Minute,
		Notify: func(message string) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.notices = append(r.notices, message)
		},
		Sleep: func(_ context.Context, d time.Duration) error {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.longest = max(r.longest, d)
			r.slept += d
			return nil
		},
	})
	if err != nil {
		r.t.Error(err)
	}
	return client
}

const issue = 9999

// fetch is one run. It also asks for a number that is an issue.
func (r *rig) fetch() (map[int]changelog.PullRequest, map[int]error, error) {
	numbers := append(slices.Sorted(maps.Keys(r.want)), issue)
	return r.client().Fetcher(r.options).ByNumber(r.t.Context(), numbers)
}

func (r *rig) mustFetchAll() fakegithub.Stats {
	r.t.Helper()
	found, failed, err := r.fetch()
	if err != nil || len(failed) > 0 || !reflect.DeepEqual(found, r.want) {
		r.t.Errorf("found %d of %d, or not as they are; failed: %v; error: %v", len(found), len(r.want), failed, err)
	}
	return r.TakeStats()
}

// answering gives a fixed reply to the requests that when picks. Headers are names and values in turn.
func answering(when func(n int) bool, status int, body string, headers ...string) fakegithub.Options {
	return fakegithub.Options{Fault: func(n int, w http.ResponseWriter, _ *http.Request) bool {
		if !when(n) {
			return false
		}
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
		return true
	}}
}

func second(n int) bool { return n == 2 }
func always(int) bool   { return true }

func TestFaultsChangeNothing(t *testing.T) {
	some := func(n int) bool { return n%4 == 0 && n < 20 }
	for name, o := range map[string]fakegithub.Options{
		"none":           {},
		"502":            answering(some, 502, "<html>"),
		"503":            answering(some, 503, ""),
		"empty 200":      answering(some, 200, ""),
		"truncated JSON": answering(some, 200, `{"data": {"repo`),
		"small batches":  {MaxBatch: 7},
	} {
		for _, token := range []string{token, ""} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t, 160, o)
				r.token = token
				if stats := r.mustFetchAll(); stats.MaxInFlight > 10 {
					t.Errorf("%d requests in flight", stats.MaxInFlight)
				}
			})
		}
	}
}

func TestALargeReleaseTakesFewRequests(t *testing.T) {
	const labelPages, checkOfCache = 2, 1
	r := newRig(t, 2499, fakegithub.Options{})
	if stats := r.mustFetchAll(); stats.Requests != 25+labelPages+checkOfCache || stats.MaxInFlight > 10 {
		t.Errorf("it took %+v", stats)
	}
}

// At most three requests may time out at each of 100, 50, 25 and 13, and a later lookup keeps the size that passed.
func TestHalvingLearnsTheSizeThatPasses(t *testing.T) {
	r := newRig(t, 999, fakegithub.Options{MaxBatch: 10, Latency: 2 * time.Millisecond})
	fetcher := r.client().Fetcher(r.options)
	numbers := slices.Sorted(maps.Keys(r.want))
	for i, some := range [][]int{numbers[:500], numbers[500:]} {
		if found, _, err := fetcher.ByNumber(t.Context(), some); err != nil || len(found) != len(some) {
			t.Fatalf("found %d of %d: %v", len(found), len(some), err)
		}
		if stats := r.TakeStats(); stats.Timeouts > 3*4 || i > 0 && (stats.Timeouts > 0 || stats.MaxInFlight > workers/2) {
			t.Errorf("lookup %d took %+v", i+1, stats)
		}
	}
}

func TestFewerRequestsAreInFlightAfterASecondaryLimit(t *testing.T) {
	for name, c := range map[string]struct {
		remaining string
		allowed   int
	}{"secondary": {"4000", workers / 2}, "primary": {"0", workers}} {
		r := newRig(t, 1, answering(second, http.StatusForbidden, `{"message": "rate limit"}`, "Retry-After", "1", "X-RateLimit-Remaining", c.remaining))
		client := r.client()
		if _, _, err := client.Fetcher(r.options).ByNumber(t.Context(), []int{1}); err != nil || client.transport.throttle.allowed != c.allowed {
			t.Errorf("after a %s limit, %d may be in flight: %v", name, client.transport.throttle.allowed, err)
		}
	}
}

func TestPreparingAsksNothingTwiceAndNothingInVain(t *testing.T) {
	for name, tt := range map[string]struct {
		token             string
		isCached, offline bool
		asksEarly         bool
	}{
		"a rerun":       {token: token, isCached: true, asksEarly: true},
		"a first run":   {token: token},
		"offline":       {token: token, isCached: true, offline: true},
		"with no token": {isCached: true},
	} {
		r := newRig(t, 30, fakegithub.Options{})
		r.token = tt.token
		if tt.isCached {
			r.mustFetchAll()
		}
		r.options.Offline = tt.offline
		f := r.client().Fetcher(r.options)
		f.Prepare(t.Context())
		f.Prepare(t.Context())
		if asked := f.changes.early != nil; asked != tt.asksEarly {
			t.Errorf("%s: asked early is %v", name, asked)
		}
		found, _, err := f.ByNumber(t.Context(), []int{5, 6})
		if requests := r.TakeStats().Requests; err != nil || len(found) != 2 || tt.isCached && requests > 1 {
			t.Errorf("%s: found %d in %d requests: %v", name, len(found), requests, err)
		}
	}
}

func TestErrorsInsideA200AreNotAbsence(t *testing.T) {
	for _, body := range []string{
		`{"data": {"repository": {"p1": null}}, "errors": [{"type": "RESOURCE_LIMITS_EXCEEDED", "path": ["repository", "p1"]}]}`,
		`{"data": null, "errors": [{"message": "Something went wrong while executing your query."}]}`,
		`{"data": {"repository": {"p1": null}}}`,
		`{"data": null, "errors": [{"type": "INTERNAL", "message": "A passing fault."}]}`,
		`{"data": {"repository": {"p1": {"number": 1, "labels": null}}}, "errors": [{"type": "NOT_FOUND", "path": ["repository", "p1", "labels"]}]}`,
	} {
		newRig(t, 3, answering(second, 200, body)).mustFetchAll()
	}
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	reset := fmt.Sprint(time.Now().Add(5 * time.Minute).Unix())
	quota := func(remaining string) []string {
		return []string{"X-RateLimit-Remaining", remaining, "X-RateLimit-Reset", reset}
	}
	const secondary = `{"message": "You have exceeded a secondary rate limit", "documentation_url": "#secondary-rate-limits"}`
	for _, tt := range []struct {
		name    string
		options fakegithub.Options
		token   string
		want    time.Duration
	}{
		{"retry-after", answering(second, 403, secondary, append(quota("0"), "Retry-After", "120")...), "", 2 * time.Minute},
		{"429 with no quota", answering(second, 429, "{}", quota("0")...), "", 5 * time.Minute},
		{"secondary with quota left", answering(second, 403, secondary, quota("9")...), "", time.Minute},
		{"RATE_LIMITED", answering(second, 200, `{"errors": [{"type": "RATE_LIMITED"}]}`, quota("0")...), token, 5 * time.Minute},
		{"RATE_LIMIT", answering(second, 200, `{"errors": [{"type": "RATE_LIMIT"}]}`), token, time.Minute},
		{"secondary in a 200", answering(second, 200, `{"errors": [`+secondary+`]}`), token, time.Minute},
	} {
		r := newRig(t, 1, tt.options)
		r.token = tt.token
		r.mustFetchAll()
		saidSoOnce := len(r.notices) == 1 && strings.Contains(r.notices[0], "waiting")
		if r.longest.Round(time.Minute) != tt.want || !saidSoOnce {
			t.Errorf("%s: waited %s and said %q, want %s", tt.name, r.longest, r.notices, tt.want)
		}
	}
}

func TestWhatStopsARun(t *testing.T) {
	for _, tt := range []struct {
		options     fakegithub.Options
		token, want string
		requests    int
	}{
		{answering(always, 401, token), token, "refused the token", 1},
		{answering(always, 403, `{"message": "no `+token+`"}`), token, "403 no ***", 1},
		{answering(always, 403, "{}", "Retry-After", "3600"), token, "lifts in 1h0m0s", 1},
		{answering(always, 429, "{}", "Retry-After", "1"), token, "did not lift", maxLimits + 1},
		{answering(always, 403, "{}", "X-RateLimit-Limit", "0", "X-RateLimit-Remaining", "0"), token, "no requests at all", 1},
		{answering(always, 301, "", "Location", "/elsewhere"), token, "moved", 1},
		{answering(always, 200, `{"errors": [{"type": "NOT_FOUND", "path": ["repository"]}]}`), token, "has no repository", 1},
		{answering(always, 200, strings.Repeat(" ", maxReplySize+1)), token, "over the limit", 1},
	} {
		r := newRig(t, 100, tt.options)
		r.token = tt.token
		_, _, err := r.fetch()
		if err == nil || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), token) {
			t.Errorf("got %v, want %q and no token", err, tt.want)
		}
		if requests := r.TakeStats().Requests; requests != tt.requests {
			t.Errorf("%s: stopped after %d requests, want %d", tt.want, requests, tt.requests)
		}
	}
}

func TestTokenStaysWithItsHost(t *testing.T) {
	var seen atomic.Value
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen.Store(r.Header.Get("Authorization"))
		fmt.Fprint(w, `{"number": 1}`)
	}))
	defer other.Close()
	r := newRig(t, 1, answering(always, 307, "", "Location", other.URL))
	_, _, err := r.client().PullRequest(t.Context(), 1)
	if err != nil || seen.Load() != "" {
		t.Errorf("the other host saw %q; error: %v", seen.Load(), err)
	}
}

func TestInterruptEndsAWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := newRig(t, 1, answering(always, 429, "{}", "Retry-After", "3000"))
	client, _ := New(Options{Repo: fakegithub.Repo, APIURL: r.URL, MaxWait: time.Hour, Notify: func(string) { cancel() }})
	if _, _, err := client.Fetcher(r.options).ByNumber(ctx, []int{1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestARunResumes(t *testing.T) {
	for _, status := range []int{502, 503} {
		var dead atomic.Bool
		dead.Store(true)
		r := newRig(t, 1000, answering(func(n int) bool { return dead.Load() && n > 8 }, status, ""))
		found, failed, err := r.fetch()
		requests := r.TakeStats().Requests
		delete(failed, issue) // its batch may have passed
		if err != nil || len(found) == 0 || len(found)+len(failed) != 1000 || requests > 200 {
			t.Fatalf("found %d and failed %d in %d requests: %v", len(found), len(failed), requests, err)
		}
		dead.Store(false)
		// #2 is asked for twice more, for its labels.
		if stats := r.mustFetchAll(); stats.Pulls > 1000-len(found)+2 {
			t.Errorf("fetched %d, though %d were cached", stats.Pulls, len(found))
		}
	}
}

func TestCacheIsNeverStale(t *testing.T) {
	for _, token := range []string{token, ""} {
		r := newRig(t, 300, fakegithub.Options{})
		r.token = token
		r.mustFetchAll()
		if stats := r.mustFetchAll(); stats.Requests > 2 || stats.Pulls > 0 {
			t.Errorf("an idle rerun took %+v", stats)
		}
		now := time.Now().Truncate(time.Second)
		// #7 is edited twice within one second, so its time does not show the second edit.
		for _, edit := range []struct{ first, last int }{{7, 7}, {7, 7}, {10, 150}} {
			for number := edit.first; number <= edit.last; number++ {
				pr := r.want[number]
				pr.Body += " edited"
				r.set(pr, now)
			}
			if stats := r.mustFetchAll(); stats.Pulls > edit.last-edit.first+2 {
				t.Errorf("editing %v refetched %d", edit, stats.Pulls)
			}
		}
		r.options.Offline = true
		if stats := r.mustFetchAll(); stats.Requests > 0 {
			t.Errorf("offline took %+v", stats)
		}
	}
}

func TestCacheSurvivesDamageAndCompany(t *testing.T) {
	r := newRig(t, 200, fakegithub.Options{})
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() { r.mustFetchAll() })
	}
	runs.Wait()
	path := r.client().openCache(r.options.CacheDir).path
	content, err := os.ReadFile(path)
	if err != nil || strings.Contains(string(content), token) {
		t.Fatalf("the cache is missing, or holds the token: %v", err)
	}
	damaged := strings.ReplaceAll(string(content[:len(content)-30]), "dev-a", "dev-b")
	if err := os.WriteFile(path, []byte(damaged), 0o600); err != nil {
		t.Fatal(err)
	}
	r.mustFetchAll()
}

func TestByCommit(t *testing.T) {
	for _, token := range []string{token, ""} {
		r := newRig(t, 1, fakegithub.Options{})
		r.token = token
		commit := r.want[1].MergeCommit
		stray := strings.Repeat("f", 40)
		for number := 10; number < 22; number++ {
			r.Put(fakegithub.Pull{PullRequest: changelog.PullRequest{Number: number, Unmerged: true}, Commits: []string{commit}})
		}
		want := map[string][]changelog.PullRequest{commit: {r.want[1]}}
		for _, offline := range []bool{false, false, true} {
			r.options.Offline = offline
			found, failed, err := r.client().Fetcher(r.options).ByCommit(t.Context(), []string{commit, stray})
			if err := cmp.Or(err, failed[commit], failed[stray]); err != nil || !reflect.DeepEqual(found, want) {
				t.Errorf("got %v, %v", found, err)
			}
		}
	}
}
