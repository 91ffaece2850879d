package github

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// limitWait reports whether a reply is a rate limit, and how long GitHub asks
// for. earlier is how often this request was limited before.
func limitWait(response *http.Response, body []byte, isQuery bool, earlier int) (time.Duration, bool) {
	header := response.Header
	exhausted := header.Get("X-RateLimit-Remaining") == "0"
	limited := response.StatusCode == http.StatusTooManyRequests
	switch response.StatusCode {
	case http.StatusForbidden:
		limited = exhausted || header.Get("Retry-After") != "" || bytes.Contains(bytes.ToLower(body), []byte("rate limit")) || bytes.Contains(body, []byte("abuse"))
	case http.StatusOK:
		limited = isQuery && slices.ContainsFunc(queryErrors(body), func(e queryError) bool {
			return e.Type == "RATE_LIMITED" || e.Type == "RATE_LIMIT" || strings.Contains(strings.ToLower(e.Message), "secondary rate limit")
		})
	}
	if !limited {
		return 0, false
	}
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && exhausted {
		now, err := http.ParseTime(header.Get("Date")) // the server's clock, since ours may be off
		if err != nil {
			now = time.Now()
		}
		return max(0, time.Unix(reset, 0).Sub(now)) + time.Second, true
	}
	return time.Minute << earlier, true
}

// pause holds back every request, since carrying on while limited can get a token banned.
func (t *transport) pause(wait time.Duration, response *http.Response) error {
	if response.Header.Get("X-RateLimit-Limit") == "0" {
		return fatal("GitHub allows these credentials no requests at all; set GITHUB_TOKEN")
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	added := wait - max(0, time.Until(t.pausedUntil))
	if added <= 0 {
		return nil
	}
	if added > t.waitLeft {
		return t.errLongWait(wait.Round(time.Second))
	}
	t.waitLeft -= added
	t.pausedUntil = time.Now().Add(wait)
	if added >= wait/2 {
		t.notify(fmt.Sprintf("GitHub's rate limit is reached; waiting %s", wait.Round(time.Second)))
	}
	return nil
}

func (t *transport) errLongWait(wait time.Duration) error {
	if t.token == "" {
		return fatal("GitHub's rate limit lifts in %s, which is longer than gatelog will wait; set GITHUB_TOKEN for a far higher limit", wait)
	}
	return fatal("GitHub's rate limit lifts in %s, which is %w", wait, ErrLongWait)
}

func (t *transport) awaitPause(ctx context.Context) error {
	for {
		t.mu.Lock()
		until := t.pausedUntil
		t.mu.Unlock()
		if time.Until(until) <= 0 {
			return nil
		}
		if err := t.sleep(ctx, time.Until(until)); err != nil {
			return err
		}
		t.mu.Lock()
		if t.pausedUntil.Equal(until) { // else another request made the pause longer
			t.pausedUntil = time.Time{}
		}
		t.mu.Unlock()
	}
}

// checkQuota refuses early what the REST quota cannot cover.
func (t *transport) checkQuota(requests int) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.remaining >= 0 && requests > t.remaining {
		return fatal("%w this takes %d more requests, and GitHub's rate limit leaves %d", ErrNoToken, requests, t.remaining)
	}
	return nil
}
