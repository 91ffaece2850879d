package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/pulls/prfile"
)

const defaultMaxWait = 15 * time.Minute

// pullFlags says where pull requests come from.
type pullFlags struct {
	repo, file, source string
	offline, refresh   bool
	allowIncomplete    bool
	everyCommit        bool
	maxWait            time.Duration
	// apiURL, if set, overrides both endpoints of the environment.
	apiURL string
}

func (f *pullFlags) addRepo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.repo, "repo", "", "the repository on GitHub, as `OWNER/NAME` (default from GITHUB_REPOSITORY or the remotes)")
	cmd.Flags().StringVar(&f.file, "prs", "", "read pull requests from a JSON `FILE` (- for standard input), not from GitHub")
	cmd.Flags().DurationVar(&f.maxWait, "max-wait", defaultMaxWait, "the most time to spend waiting for rate limits")
}

func (f *pullFlags) add(cmd *cobra.Command) {
	f.addRepo(cmd)
	addChoice(cmd, &f.source, "source", "take pull requests from GitHub (the default) or from commit messages", "github", "commits")
	cmd.Flags().BoolVar(&f.offline, "offline", false, "use the cache alone, and make no request")
	cmd.Flags().BoolVar(&f.refresh, "refresh", false, "fetch every pull request again")
	cmd.Flags().BoolVar(&f.allowIncomplete, "allow-incomplete", false, "list a pull request that cannot be read as omitted, and go on")
	cmd.Flags().BoolVar(&f.everyCommit, "every-commit", false, "also look for pull requests that landed inside other pull requests")
	cmd.MarkFlagsMutuallyExclusive("prs", "source")
	cmd.MarkFlagsMutuallyExclusive("offline", "refresh")
}

func (a *app) token() string { return cmp.Or(a.getenv("GITHUB_TOKEN"), a.getenv("GH_TOKEN")) }

func (p *project) github(f pullFlags, notify func(string)) (*github.Client, error) {
	o := github.Options{
		Repo: p.repository(f.repo), Token: p.token(), MaxWait: f.maxWait, Notify: notify,
		APIURL: p.getenv("GITHUB_API_URL"), GraphQLURL: p.getenv("GITHUB_GRAPHQL_URL"),
	}
	if f.apiURL != "" {
		o.APIURL, o.GraphQLURL = f.apiURL, ""
	}
	if o.Repo == "" {
		return nil, errors.New("no remote says which GitHub repository this is; pass --repo OWNER/NAME, or read pull requests with --prs FILE or --source commits")
	}
	// A token for a company's server must not go to github.com by default.
	if web := p.repositoryURL(f.repo); o.APIURL+o.GraphQLURL+f.repo == "" && !strings.HasPrefix(web, "https://github.com/") {
		return nil, fmt.Errorf("the repository is at %s, not on github.com; set GITHUB_API_URL to https://HOST/api/v3", web)
	}
	return github.New(o)
}

func (a *app) readPulls(name string) (*prfile.File, error) {
	if name == "-" {
		return prfile.Read("standard input", a.stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return prfile.Read(name, file)
}

func (p *project) finder(f pullFlags) (collect.Finder, error) {
	if f.repo != "" {
		if err := github.CheckRepo(f.repo); err != nil {
			return collect.Finder{}, err
		}
	}
	if f.source == "commits" {
		return collect.Finder{}, nil
	}
	if f.file != "" {
		file, err := p.readPulls(f.file)
		return collect.Finder{Source: file, EveryCommit: true}, err // it costs nothing here
	}
	progress := &progress{app: p.app}
	client, err := p.github(f, progress.notify)
	if err != nil {
		return collect.Finder{}, err
	}
	o := github.FetchOptions{Offline: f.offline, Refresh: f.refresh, Progress: progress.update}
	if dir, err := os.UserCacheDir(); err == nil {
		o.CacheDir = filepath.Join(dir, "gatelog")
	} else {
		p.say("going on without a cache: %v", err)
	}
	return collect.Finder{Source: client.Fetcher(o), EveryCommit: f.everyCommit}, nil
}
