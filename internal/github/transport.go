package github

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	maxReplySize   = 64 << 20
	requestTimeout = 40 * time.Second
	maxFailures    = 6
	// A server that takes no connection is given up on sooner, since that seldom passes.
	maxConnectFailures = 4
	maxConnectTime     = 5 * time.Second
)

// errTooHeavy means that GitHub gave up on a query, and a smaller one may pass.
var errTooHeavy = errors.New("the query timed out or was too large")

// canShrinkKey marks the context of a query that its caller would rather halve than repeat.
type canShrinkKey struct{}

// shrinkable marks a query for size items, unless it is too small to halve.
func shrinkable(ctx context.Context, size int) context.Context {
	if size == 1 {
		return ctx
	}
	return context.WithValue(ctx, canShrinkKey{}, true)
}

// unshrinkable removes the mark, for a follow-up query within a batch.
func unshrinkable(ctx context.Context) context.Context {
	return context.WithValue(ctx, canShrinkKey{}, nil)
}

// transport authenticates, retries, and waits out rate limits, for REST and
// GraphQL alike. It sits below go-github, which misreads several kinds of limit.
type transport struct {
	api, graphQL *url.URL
	token        string
	notify       func(string)
	sleep        func(context.Context, time.Duration) error
	throttle     *throttle

	mu          sync.Mutex
	pausedUntil time.Time
	// waitLeft is how much longer this run may wait for rate limits.
	waitLeft time.Duration
	// remaining is the REST quota last reported, or -1.
	remaining int
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	isQuery := request.URL.String() == t.graphQL.String()
	delays := backoff.NewExponentialBackOff()
	delays.InitialInterval = 200 * time.Millisecond
	delays.Multiplier = 2
	var failures, limits int
	for {
		leave := t.throttle.enter()
		if err := t.awaitPause(ctx); err != nil {
			leave(false)
			return nil, err
		}
		start := time.Now()
		response, err := t.try(request, isQuery)
		limit, isLimited := errors.AsType[rateLimited](err)
		if isLimited {
			// The pause starts before the room is given back, so that no other request slips out.
			err = t.obeyLimit(limit.header, limits)
		}
		leave(errors.Is(err, errTooHeavy) || isLimited && !quotaIsSpent(limit.header))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if isLimited && err == nil {
			limits++
			continue
		}
		if isLimited || err == nil {
			return response, err
		}
		failures++
		if errors.Is(err, ErrUnreachable) && (failures >= maxConnectFailures || time.Since(start) > maxConnectTime) {
			return nil, fatalError{err}
		}
		if failures == maxFailures || !mayRepeat(request, isQuery, err) {
			return nil, err
		}
		if err := t.sleep(ctx, delays.NextBackOff()); err != nil {
			return nil, err
		}
	}
}

// try sends a request once, and returns the reply only if it is fit for the caller.
func (t *transport) try(request *http.Request, isQuery bool) (*http.Response, error) {
	response, body, err := t.send(request)
	if err != nil {
		return nil, err
	}
	if err := failure(response, body, isQuery); err != nil {
		return nil, err
	}
	if !isQuery {
		t.noteQuota(response.Header)
	}
	// Given these headers, go-github would refuse later requests by itself,
	// sometimes for an hour and with quota to spare.
	response.Header.Del("X-RateLimit-Reset")
	response.Header.Del("Retry-After")
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// mayRepeat reports whether a request that failed with err should be sent again.
func mayRepeat(request *http.Request, isQuery bool, err error) bool {
	// A create that failed may still have happened, so its caller must look before it tries again.
	creates := request.Method == http.MethodPost && !isQuery
	callerWillHalve := errors.Is(err, errTooHeavy) && request.Context().Value(canShrinkKey{}) != nil
	return !creates && !callerWillHalve && !isFatal(err)
}

// neverConnected reports whether a request failed before any of it was sent.
func neverConnected(err error) bool {
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return true
	}
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && (failed.Op == "dial" || failed.Op == "proxyconnect")
}

// send makes one exchange with the server, and reads the whole of the reply's body.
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
	if t.token != "" && t.isOwnServer(request.URL) {
		attempt.Header.Set("Authorization", "Bearer "+t.token)
	}
	response, err := http.DefaultTransport.RoundTrip(attempt)
	if err != nil {
		return nil, nil, errNoReply(request.URL.Host, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplySize+1))
	if len(body) > maxReplySize {
		return nil, nil, fatal("a reply from %s is over the limit of %d MiB; check GITHUB_API_URL",
			request.URL.Host, maxReplySize>>20)
	}
	if response.StatusCode >= 300 || mayHaveErrors(body) {
		body = t.withoutToken(body)
	}
	return response, body, err
}

func errNoReply(host string, cause error) error {
	if neverConnected(cause) {
		return fmt.Errorf("%w %s: %w", ErrUnreachable, host, cause)
	}
	return fmt.Errorf("no reply from %s: %w", host, cause)
}

// isOwnServer keeps the token from following a redirect to another server.
func (t *transport) isOwnServer(address *url.URL) bool {
	sameServer := func(own *url.URL) bool { return own.Scheme == address.Scheme && own.Host == address.Host }
	return sameServer(t.api) || sameServer(t.graphQL)
}

// withoutToken hides the token in an error reply, since a proxy's error page may quote the request.
func (t *transport) withoutToken(body []byte) []byte {
	if len(t.token) < 8 {
		return body // no real token is this short, and it could match ordinary words
	}
	return bytes.ReplaceAll(body, []byte(t.token), []byte("***"))
}

// failure returns why a reply cannot be given to the caller, or nil.
func failure(response *http.Response, body []byte, isQuery bool) error {
	status := response.StatusCode
	switch {
	case isRateLimit(response, body, isQuery):
		return rateLimited{header: response.Header}
	case status == http.StatusUnauthorized:
		return fatal("GitHub refused the token (401); set GITHUB_TOKEN to a valid one")
	case isQuery && (status == http.StatusBadGateway || status == http.StatusGatewayTimeout):
		return fmt.Errorf("GitHub answered %d: %w", status, errTooHeavy)
	case status >= 500:
		return fmt.Errorf("GitHub answered %d %s", status, http.StatusText(status))
	case status == http.StatusOK && !json.Valid(body):
		return errors.New("GitHub's reply was cut short, or is not JSON")
	case isQuery && slices.ContainsFunc(queryErrors(body), queryError.isTooHeavy):
		return errTooHeavy
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
