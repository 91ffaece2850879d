package project

import (
	"errors"
	"strings"
	"time"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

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
func (p *Project) Name() string { return p.GitHub.locate(p.remotes()).name }

// Title returns a name for the project that is the same in every clone: that of
// its repository, or else of its Go module. It is empty if there is neither.
func (p *Project) Title() string {
	name := p.Name()
	if name == "" {
		goMod, _ := p.ReadFile("go.mod") // one that is not there names nothing
		name, _, _ = module.SplitPathVersion(modfile.ModulePath(goMod))
	}
	return name[strings.LastIndex(name, "/")+1:]
}

// WebURL returns the repository's web address, or "" if nothing tells.
func (p *Project) WebURL() string {
	home := p.GitHub.locate(p.remotes())
	if home.name == "" {
		return ""
	}
	return home.server + "/" + home.name
}

// Client returns a client for the project's repository. It makes no request.
func (p *Project) Client() (*github.Client, error) {
	home := p.GitHub.locate(p.remotes())
	if home.name == "" {
		return nil, ErrNoRemote
	}
	if home.refusal != nil {
		return nil, home.refusal
	}
	return github.New(github.Options{
		Repo:       home.name,
		Token:      p.GitHub.Token,
		APIURL:     p.GitHub.APIURL,
		GraphQLURL: p.GitHub.GraphQLURL,
		MaxWait:    p.GitHub.MaxWait,
		Notify:     p.Log.Info,
	})
}
