// Package pulls finds the pull requests that landed in a range of commits.
package pulls

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/pulls/prfile"
	"github.com/gatelog/gatelog/internal/runlog"
)

// Source supplies pull requests. What it neither finds nor fails on does not
// exist. It returns an error only when the job cannot go on.
type Source interface {
	ByNumber(ctx context.Context, numbers []int) (found map[int]changelog.PullRequest, failed map[int]error, err error)
	ByCommit(ctx context.Context, commits []string) (found map[string][]changelog.PullRequest, failed map[string]error, err error)
}

// ErrNoSuchCommit means that a note was asked for by a hash that names nothing.
var ErrNoSuchCommit = errors.New("reading the commit")

// The values of Options.From.
const (
	FromGitHub  = "github"
	FromCommits = "commits"
)

// Options say where pull requests come from.
type Options struct {
	// From is empty if the user did not choose, which means GitHub.
	From string
	// File, if set, holds the pull requests. "-" is standard input.
	File string
	// Offline answers from the cache alone, and Refresh never from it.
	Offline, Refresh bool
	// AllowIncomplete lists what cannot be read as omitted, instead of failing.
	AllowIncomplete bool
	// EveryCommit also looks up the commits inside merged pull requests, where
	// another pull request may have landed without a commit of its own.
	EveryCommit bool

	// read is File, once Reusable has read it.
	read *prfile.File
}

// Reusable returns options with which many finders can be opened, even if the file is standard input.
func (o Options) Reusable(in Inputs) (Options, error) {
	if o.File == "" || o.read != nil {
		return o, nil
	}
	file, err := readFile(in, o.File)
	o.read = file
	return o, err
}

// Inputs are the parts of a project that it takes to read its pull requests.
type Inputs struct {
	Folder      *checkout.Folder
	GitHub      hosting.Home
	Conventions changelog.Conventions
	// Stdin is read for a file that is named "-".
	Stdin io.Reader
	Log   runlog.Log
}

// Finder reads a project's pull requests.
type Finder struct {
	in      Inputs
	options Options
	// source is nil to rely on commit messages alone.
	source Source
	// others is what has been read of all branches, if anything.
	others *otherBranches
}

// Open returns a finder. It makes no request.
func Open(in Inputs, o Options) (*Finder, error) {
	if in.GitHub.Repo != "" {
		if err := github.CheckRepo(in.GitHub.Repo); err != nil {
			return nil, err
		}
	}
	f := &Finder{in: in, options: o}
	var err error
	switch {
	case o.From == FromCommits:
	case o.File != "":
		f.options.EveryCommit = true // a lookup in a file costs nothing
		o, err = o.Reusable(in)
		f.source = o.read
	default:
		f.source, err = openGitHub(in, o)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

func readFile(in Inputs, name string) (*prfile.File, error) {
	if name == "-" {
		return prfile.Read("standard input", in.Stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return prfile.Read(name, file)
}

func openGitHub(in Inputs, o Options) (*github.Fetcher, error) {
	client, err := in.GitHub.Client(in.Log)
	if err != nil {
		return nil, err
	}
	options := github.FetchOptions{Offline: o.Offline, Refresh: o.Refresh, Progress: in.Log.Progress}
	dir, err := os.UserCacheDir()
	if err != nil {
		in.Log.Infof("going on without a cache: %v", err)
		return client.Fetcher(options), nil
	}
	options.CacheDir = filepath.Join(dir, "gatelog")
	return client.Fetcher(options), nil
}

// Get returns one pull request.
func (f *Finder) Get(ctx context.Context, number int) (changelog.PullRequest, error) {
	s, err := f.newStore()
	if err != nil {
		return changelog.PullRequest{}, err
	}
	err = s.fetch(ctx, []int{number})
	if err := cmp.Or(err, s.unreadable[number]); err != nil {
		return changelog.PullRequest{}, fmt.Errorf("reading #%d: %w", number, err)
	}
	pr, found := s.pulls[number]
	if !found {
		return pr, fmt.Errorf("reading #%d: %w", number, github.ErrNoSuchPull)
	}
	return pr, nil
}

// Originals returns the pull requests that a backport leads back to, as far as they exist.
func (f *Finder) Originals(ctx context.Context, backport changelog.PullRequest) ([]changelog.PullRequest, error) {
	if backport.BackportOf() == nil {
		return nil, nil
	}
	s, err := f.newStore()
	if err != nil {
		return nil, err
	}
	broken, err := s.fetchOriginals(ctx, []changelog.PullRequest{backport})
	if err := cmp.Or(err, broken[backport.Number]); err != nil {
		return nil, err
	}
	return s.all(), nil
}

// newStore is for reading pull requests outside any range. Commit messages are then those of all history.
func (f *Finder) newStore() (*store, error) {
	if f.source != nil {
		return newStore(f.source), nil
	}
	head, err := f.in.Folder.Commit("HEAD")
	if err != nil {
		return nil, err
	}
	commits, err := f.in.Folder.Repo.Log("", head)
	if err != nil {
		return nil, err
	}
	return newStore(f.readMessages(newGraph(commits))), nil
}

// Find returns a pull request or a commit as it landed. The commit is empty where it is not known.
func (f *Finder) Find(ctx context.Context, ref changelog.Ref) (changelog.Merge, error) {
	if ref.PR == 0 {
		return f.findCommit(ref.Commit)
	}
	pr, err := f.Get(ctx, ref.PR)
	if err != nil || f.source != nil {
		return changelog.Merge{PullRequest: pr, Commit: pr.MergeCommit}, err
	}
	commits, err := f.in.Folder.Repo.Subjects("HEAD")
	for _, commit := range commits {
		if readHint(commit.Subject()).number == ref.PR {
			return changelog.Merge{PullRequest: pr, Commit: commit.ID}, nil
		}
	}
	return changelog.Merge{PullRequest: pr}, err
}

func (f *Finder) findCommit(start string) (changelog.Merge, error) {
	id, err := f.in.Folder.Commit(start)
	if err != nil {
		return changelog.Merge{}, fmt.Errorf("%w: %w", ErrNoSuchCommit, err)
	}
	commit, err := f.in.Folder.Repo.Show(id)
	return asMerge(commit), err
}
