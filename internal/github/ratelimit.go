package github

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// maxLimits is how often one request may wait for a rate limit.
const maxLimits = 10

// rateLimited is a reply that says to wait and ask again. It never leaves the transport.
type rateLimited struct{ header http.Header }

func (rateLimited) Error() string { return "GitHub's rate limit is reached" }

// isRateLimit reports whether a reply is one of the ways in which GitHub announces a limit.
func isRateLimit(response *http.Response, body []byte, isQuery bool) bool {
	switch response.StatusCode {
	case http.StatusTooManyRequests:
		return true
	case http.StatusForbidden:
		inHeaders := quotaIsSpent(response.Header) || response.Header.Get("Retry-After") != ""
		inBody := bytes.Contains(bytes.ToLower(body), []byte("rate limit")) || bytes.Contains(body, []byte("abuse"))
		return inHeaders || inBody
	case http.StatusOK:
		return isQuery && slices.ContainsFunc(queryErrors(body), queryError.isRateLimit)
	}
	return false
}

func quotaIsSpent(header http.Header) bool { return header.Get("X-RateLimit-Remaining") == "0" }

// limitWait returns how long GitHub asks us to wait. If it does not say, the wait
// is a minute, doubled for each earlier time that this request was limited.
func limitWait(header http.Header, earlier int) time.Duration {
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && quotaIsSpent(header) {
		return max(0, time.Unix(reset, 0).Sub(serverTime(header))) + time.Second
	}
	return time.Minute << earlier
}

// serverTime prefers the server's clock, since ours may be off.
func serverTime(header http.Header) time.Time {
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		return time.Now()
	}
	return now
}

// obeyLimit starts the pause that a reply asks for, or returns why waiting is of no use.
// earlier is how often this request was limited before.
func (t *transport) obeyLimit(header http.Header, earlier int) error {
	if earlier >= maxLimits {
		return fatal("GitHub's rate limit did not lift after %d waits; run again later", maxLimits)
	}
	if header.Get("X-RateLimit-Limit") == "0" {
		return fatal("GitHub allows these credentials no requests at all; set GITHUB_TOKEN")
	}
	return t.pause(limitWait(header, earlier))
}

// pause holds back every request, since carrying on while limited can get a token banned.
func (t *transport) pause(wait time.Duration) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	// Several requests meet the same limit, so only what lengthens the pause counts as waiting.
	added := wait - max(0, time.Until(t.pausedUntil))
	if added <= 0 {
		return nil
	}
	if added > t.waitLeft {
		return t.errLongWait(wait.Round(time.Second))
	}
	t.waitLeft -= added
	t.pausedUntil = time.Now().Add(wait)
	if added >= wait/2 { // a slightly longer pause is not worth a second message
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

// awaitPause returns once requests are no longer held back.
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
		if t.pausedUntil.Equal(until) { // otherwise another request has made the pause longer
			t.pausedUntil = time.Time{}
		}
		t.mu.Unlock()
	}
}

// noteQuota remembers how many REST requests a reply says are left.
func (t *transport) noteQuota(header http.Header) {
	remaining, err := strconv.Atoi(header.Get("X-RateLimit-Remaining"))
	if err != nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.remaining = remaining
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
