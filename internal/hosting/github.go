// Package hosting decides where a repository is on GitHub, and which server may be sent the token.
package hosting

import (
	"errors"
	"time"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/runlog"
)

// ErrNoRemote means that nothing names the project's repository on GitHub.
var ErrNoRemote = errors.New("no remote says which GitHub repository this is")

// Settings are what the user and the environment say about GitHub. Any field may be empty.
type Settings struct {
	// Repo is the "owner/name" that the user gave, and RunnerRepo that of the environment.
	Repo, RunnerRepo string
	Token            string
	// ServerURL is the address of the web pages, and the other two are those of the APIs.
	ServerURL, APIURL, GraphQLURL string
	// MaxWait bounds the time spent waiting for rate limits.
	MaxWait time.Duration
}

// Home is a repository on GitHub, as the settings and the clone's remotes name it.
type Home struct {
	Settings
	Remotes func() []git.Address
}

// Name returns "owner/name", or "" if nothing tells.
func (h Home) Name() string { return h.locate(h.Remotes()).name }

// WebURL returns the repository's web address, or "" if nothing tells.
func (h Home) WebURL() string {
	at := h.locate(h.Remotes())
	if at.name == "" {
		return ""
	}
	return at.server + "/" + at.name
}

// Client returns a client for the project's repository. It makes no request.
func (h Home) Client(log runlog.Log) (*github.Client, error) {
	at := h.locate(h.Remotes())
	if at.name == "" {
		return nil, ErrNoRemote
	}
	if at.refusal != nil {
		return nil, at.refusal
	}
	return github.New(github.Options{
		Repo:       at.name,
		Token:      h.Token,
		APIURL:     h.APIURL,
		GraphQLURL: h.GraphQLURL,
		MaxWait:    h.MaxWait,
		Notify:     log.Info,
	})
}
