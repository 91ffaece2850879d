// Package project opens the repository that a command works on: its files, its
// config, and its home on GitHub.
package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions"
)

// Faults that errors wrap.
var (
	ErrNoFolder     = errors.New("not a folder")
	ErrNoRepository = git.ErrNoRepository
	ErrBare         = errors.New("this repository is bare")
)

// Options are what the user chose for the whole run.
type Options struct {
	// Dir is any folder of the repository.
	Dir string
	// ConfigFile, if set, is read instead of the repository's own config.
	ConfigFile string
	// Component, if set, names the part of the repository to work on.
	Component string
	// Refs are the releases and the refs that the user named. A component's tag among them picks it.
	Refs []string
	// ChangelogFile is the one that the user named. Failing all else, it picks the component whose folder holds it.
	ChangelogFile string
	// BuildsRelease is set for a job on one release, which is some component's even if nothing names it.
	BuildsRelease bool
	// RuleNames are all that a config or a waiver may name.
	RuleNames []string
	GitHub    GitHub
	// Stdin is read for a file that is named "-".
	Stdin io.Reader
	Log   Log
	// Saving is held while files are written. The program takes it before it leaves at an interrupt.
	Saving *sync.Mutex
}

// Log receives what a user should hear while a job runs. Requests to GitHub
// run side by side, so Info and Progress may be called at the same time.
type Log struct {
	Info     func(message string)
	Warn     func(warning error)
	Progress func(done, total int)
}

// Infof formats a message for Info.
func (l Log) Infof(format string, args ...any) { l.Info(fmt.Sprintf(format, args...)) }

// Warnf formats an error for Warn.
func (l Log) Warnf(format string, args ...any) { l.Warn(fmt.Errorf(format, args...)) }

// Project is a repository, or a plain folder. Close it when done.
type Project struct {
	Options
	// Repo is nil in a plain folder. Call NeedRepo before a job that cannot do without.
	Repo *git.Repo
	Root string
	// Config is zero until it is loaded. Configure sets it, and Versions with it.
	Config   config.Config
	Versions *versions.Scheme

	// ctx ends at an interrupt.
	ctx context.Context
	// whole is the config before it was narrowed to a component.
	whole  config.Config
	noRepo error
	// remotes asks git once where the repository is hosted.
	remotes func() []git.Address
}

// Open finds the project. It does not load the config, since a pull request is
// judged by that of another commit.
func Open(ctx context.Context, o Options) (*Project, error) {
	o.Saving = cmp.Or(o.Saving, &sync.Mutex{})
	repo, noRepo := git.Open(ctx, o.Dir)
	if noRepo != nil {
		return openFolder(ctx, o, o.Dir, noRepo)
	}
	if tooOld := repo.CheckVersion(); tooOld != nil {
		o.Log.Warnf("reading only the working tree: %w", tooOld)
		return openFolder(ctx, o, repo.Root, tooOld)
	}
	if repo.IgnoredGitDir {
		o.Log.Warnf("GIT_DIR names another repository, and is ignored; reading %s", repo.Root)
	}
	scheme := versions.NewScheme(repo)
	return &Project{Options: o, ctx: ctx, Repo: repo, Root: repo.Root, Versions: scheme, remotes: sync.OnceValue(repo.Addresses)}, nil
}

// openFolder returns a project with no history. noRepo says why.
func openFolder(ctx context.Context, o Options, root string, noRepo error) (*Project, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is %w", root, ErrNoFolder)
	}
	noRemotes := func() []git.Address { return nil }
	return &Project{Options: o, ctx: ctx, Root: root, Versions: versions.NewScheme(nil), noRepo: noRepo, remotes: noRemotes}, nil
}

// Close stops the processes that read the repository.
func (p *Project) Close() {
	if p.Repo != nil {
		p.Repo.Close()
	}
}

// Quiet returns the project with a log that drops all, for a step whose messages another step repeats.
func (p *Project) Quiet() *Project {
	quiet := *p
	quiet.Log = Log{Info: func(string) {}, Warn: func(error) {}, Progress: func(int, int) {}}
	return &quiet
}

// OnlyWarning is Quiet, except that warnings get through.
func (p *Project) OnlyWarning() *Project {
	quiet := p.Quiet()
	quiet.Log.Warn = p.Log.Warn
	return quiet
}

// NeedRepo returns why there is no repository, or nil if there is one.
func (p *Project) NeedRepo() error { return p.noRepo }

// IsBare reports whether the project is a repository with no working tree.
func (p *Project) IsBare() bool { return p.Repo != nil && p.Repo.Bare }

// Commit resolves a ref. An empty one stays empty, and stands for the working tree.
func (p *Project) Commit(ref string) (string, error) {
	if ref == "" {
		return "", nil
	}
	if err := p.NeedRepo(); err != nil {
		return "", err
	}
	return p.Repo.Resolve(ref)
}
