package project

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gatelog/gatelog/internal/github"
)

// ErrNoRemote means that nothing names the project's repository on GitHub.
var ErrNoRemote = errors.New("no remote says which GitHub repository this is")

// GitHub is what the user and the environment say about GitHub. Any field may be empty.
type GitHub struct {
	// Repo is the "owner/name" that the user gave, and RunnerRepo that of the environment.
	Repo, RunnerRepo string
	Token            string
	// ServerURL is the address of the web pages, and the other two are those of the APIs.
	ServerURL, APIURL, GraphQLURL string
	// MaxWait bounds the time spent waiting for rate limits.
	MaxWait time.Duration
}

// Name returns "owner/name", or "" if nothing tells.
func (p *Project) Name() string {
	if name := cmp.Or(p.GitHub.Repo, p.GitHub.RunnerRepo); name != "" {
		return name
	}
	_, name := p.remote()
	return name
}

// WebURL returns the repository's web address, or "" if nothing tells.
func (p *Project) WebURL() string {
	name := p.Name()
	if name == "" {
		return ""
	}
	if p.GitHub.ServerURL != "" {
		return strings.TrimRight(p.GitHub.ServerURL, "/") + "/" + name
	}
	host, _ := p.remote()
	// A name with no dot is an alias in the user's ssh config.
	if !strings.Contains(host, ".") || strings.Contains(host, "github.com") {
		host = "github.com"
	}
	return "https://" + host + "/" + name
}

// Client returns a client for the project's repository. It makes no request.
func (p *Project) Client() (*github.Client, error) {
	if p.Name() == "" {
		return nil, ErrNoRemote
	}
	// A token for a company's server must not go to github.com by default.
	isDefault := p.GitHub.APIURL == "" && p.GitHub.GraphQLURL == "" && p.GitHub.Repo == ""
	if web := p.WebURL(); isDefault && !strings.HasPrefix(web, "https://github.com/") {
		return nil, fmt.Errorf("the repository is at %s, not on github.com; set GITHUB_API_URL to https://HOST/api/v3", web)
	}
	return github.New(github.Options{
		Repo:       p.Name(),
		Token:      p.GitHub.Token,
		APIURL:     p.GitHub.APIURL,
		GraphQLURL: p.GitHub.GraphQLURL,
		MaxWait:    p.GitHub.MaxWait,
		Notify:     p.Log.Info,
	})
}
