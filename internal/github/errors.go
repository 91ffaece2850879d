package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	gogithub "github.com/google/go-github/v66/github"
)

// The faults that a user can do something about. Errors wrap them.
var (
	ErrNoSuchPull   = errors.New("there is no such pull request")
	ErrMoved        = errors.New("GitHub has moved this address")
	ErrNoRepository = errors.New("no repository")
	ErrNotCached    = errors.New("it is not in the cache")
	ErrLongWait     = errors.New("longer than gatelog will wait")
	ErrNoToken      = errors.New("with no token")
	ErrPublished    = errors.New("already published")
	ErrUnreachable  = errors.New("cannot reach")
)

// fatalError is a fault that stops the whole run, because any other request would meet it too.
type fatalError struct{ error }

func (e fatalError) Unwrap() error { return e.error }

func fatal(format string, args ...any) error { return fatalError{fmt.Errorf(format, args...)} }

func isFatal(err error) bool {
	_, ok := errors.AsType[fatalError](err)
	return ok || errors.Is(err, context.Canceled)
}

func (c *Client) errNoRepository() error {
	return fatal("GitHub at %s has %w %s/%s that this token can see", c.transport.api.Host, ErrNoRepository, c.owner, c.name)
}

// The permissions that gatelog may need, as a workflow spells them.
const (
	readPulls     = "pull-requests: read"
	writePulls    = "pull-requests: write"
	readContents  = "contents: read"
	writeContents = "contents: write"
)

// errForbidden passes on GitHub's reason, since an organisation's policy gets the same answer as a missing permission.
func (c *Client) errForbidden(reason, permission string) error {
	if c.transport.token == "" {
		return fatal("GitHub refused a request %w (%s)", ErrNoToken, reason)
	}
	return fatal("GitHub refused the token (%s); give it the permission %q", reason, permission)
}

// explainRead names the permission that a refused read needs.
func (c *Client) explainRead(err error, permission string) error {
	if reply, ok := errors.AsType[*gogithub.ErrorResponse](err); ok && reply.Response.StatusCode == http.StatusForbidden {
		return c.errForbidden(reply.Message, permission)
	}
	return plain(err)
}

// plain strips the address that net/http puts before the transport's own errors.
func plain(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}

func hasStatus(err error, status int) bool {
	reply, ok := errors.AsType[*gogithub.ErrorResponse](err)
	return ok && reply.Response.StatusCode == status
}
