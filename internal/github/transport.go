package github

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	maxReplySize   = 64 << 20
	requestTimeout = 40 * time.Second
	maxFailures    = 6
	maxLimits      = 10
)

// errTooHeavy means that GitHub gave up on a query, and a smaller one may pass.
var errTooHeavy = errors.New("the query timed out or was too large")

// canShrinkKey marks the context of a query that its caller would rather halve than repeat.
type canShrinkKey struct{}

// transport authenticates, retries, and waits out rate limits, for REST and
// GraphQL alike. It sits below go-github, which misreads several kinds of limit.
type transport struct {
	api, graphQL *url.URL
	token        string
	notify       func(string)
	sleep        func(context.Context, time.Duration) error

	mu          sync.Mutex
	pausedUntil time.Time
	waitLeft    time.Duration
	// remaining is the REST quota last reported, or -1.
	remaining int
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	isQuery := request.URL.String() == t.graphQL.String()
	delays := backoff.NewExponentialBackOff()
	delays.InitialInterval, delays.Multiplier = 200*time.Millisecond, 2
	for failures, limits := 0, 0; ; {
		if err := t.awaitPause(ctx); err != nil {
			return nil, err
		}
		response, body, err := t.send(request)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err == nil {
			if wait, limited := limitWait(response, body, isQuery, limits); limited {
				if limits++; limits > maxLimits {
					return nil, fatal("GitHub's rate limit did not lift after %d waits; run again later", maxLimits)
				}
				if err := t.pause(wait, response); err != nil {
					return nil, err
				}
				continue
			}
			if err = failure(response, body, isQuery); err == nil {
				return t.handUp(response, body, isQuery), nil
			}
		}
		// A create that failed may still have happened, so its caller must look first.
		creates := request.Method == http.MethodPost && !isQuery
		if failures++; failures == maxFailures || creates || isFatal(err) || errors.Is(err, errTooHeavy) && ctx.Value(canShrinkKey{}) != nil {
			return nil, err
		}
		if err := t.sleep(ctx, delays.NextBackOff()); err != nil {
			return nil, err
		}
	}
}

func (t *transport) send(request *http.Request) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(request.Context(), requestTimeout)
	defer cancel()
	attempt := request.Clone(ctx)
	if request.GetBody != nil {
		body, err := request.GetBody()
		if err != nil {
			return nil, nil, err
		}
		attempt.Body = body
	}
	sameServer := func(u *url.URL) bool { return u.Scheme == request.URL.Scheme && u.Host == request.URL.Host }
	if t.token != "" && (sameServer(t.api) || sameServer(t.graphQL)) {
		attempt.Header.Set("Authorization", "Bearer "+t.token)
	}
	response, err := http.DefaultTransport.RoundTrip(attempt)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot reach %s: %w", request.URL.Host, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplySize+1))
	if len(body) > maxReplySize {
		return nil, nil, fatal("a reply from %s is over the limit of %d MiB; check GITHUB_API_URL", request.URL.Host, maxReplySize>>20)
	}
	// A proxy's error page may quote the request. No real token is this short.
	if len(t.token) >= 8 && (response.StatusCode >= 300 || hasErrors(body)) {
		body = bytes.ReplaceAll(body, []byte(t.token), []byte("***"))
	}
	return response, body, err
}

// failure returns why a reply cannot be handed up, or nil.
func failure(response *http.Response, body []byte, isQuery bool) error {
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized:
		return fatal("GitHub refused the token (401); set GITHUB_TOKEN to a valid one")
	case isQuery && (status == http.StatusBadGateway || status == http.StatusGatewayTimeout):
		return fmt.Errorf("GitHub answered %d: %w", status, errTooHeavy)
	case status >= 500:
		return fmt.Errorf("GitHub answered %d %s", status, http.StatusText(status))
	case status == http.StatusOK && !json.Valid(body):
		return errors.New("GitHub's reply was cut short, or is not JSON")
	case isQuery && isTooHeavy(queryErrors(body)):
		return errTooHeavy
	}
	return nil
}

// handUp hides the headers from which go-github would arm its own refusal,
// which can last an hour with quota to spare.
func (t *transport) handUp(response *http.Response, body []byte, isQuery bool) *http.Response {
	if remaining, err := strconv.Atoi(response.Header.Get("X-RateLimit-Remaining")); err == nil && !isQuery {
		t.mu.Lock()
		t.remaining = remaining
		t.mu.Unlock()
	}
	response.Header.Del("X-RateLimit-Reset")
	response.Header.Del("Retry-After")
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
