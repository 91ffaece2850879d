// Package checkout reads and writes the files of a repository, which may be bare or sparse, or of a plain folder.
package checkout

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/runlog"
)

// Faults that errors wrap.
var (
	ErrNoFolder     = errors.New("not a folder")
	ErrNoRepository = git.ErrNoRepository
	ErrBare         = errors.New("this repository is bare")
)

// Folder is the root of a repository, or a plain folder.
type Folder struct {
	Root string
	// Repo is nil in a plain folder. Call NeedRepo before a job that cannot do without.
	Repo *git.Repo

	noRepo error
	// ctx ends at an interrupt.
	ctx    context.Context
	saving *sync.Mutex
}

// Open finds the repository that holds a folder, if there is one. saving is held while files are written.
func Open(ctx context.Context, dir string, saving *sync.Mutex, log runlog.Log) (*Folder, error) {
	f := &Folder{Root: dir, ctx: ctx, saving: saving}
	repo, noRepo := git.Open(ctx, dir)
	if noRepo != nil {
		return f.withoutHistory(noRepo)
	}
	f.Root = repo.Root
	if tooOld := repo.CheckVersion(); tooOld != nil {
		log.Warnf("reading only the working tree: %w", tooOld)
		return f.withoutHistory(tooOld)
	}
	if repo.IgnoredGitDir {
		log.Warnf("GIT_DIR names another repository, and is ignored; reading %s", repo.Root)
	}
	f.Repo = repo
	return f, nil
}

func (f *Folder) withoutHistory(why error) (*Folder, error) {
	if info, err := os.Stat(f.Root); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is %w", f.Root, ErrNoFolder)
	}
	f.noRepo = why
	return f, nil
}

// Close stops the processes that read the repository.
func (f *Folder) Close() {
	if f.Repo != nil {
		f.Repo.Close()
	}
}

// NeedRepo returns why there is no repository, or nil if there is one.
func (f *Folder) NeedRepo() error { return f.noRepo }

// IsBare reports whether it is a repository with no working tree.
func (f *Folder) IsBare() bool { return f.Repo != nil && f.Repo.Bare }

// Commit resolves a ref. An empty one stays empty, and stands for the working tree.
func (f *Folder) Commit(ref string) (string, error) {
	if ref == "" {
		return "", nil
	}
	if err := f.NeedRepo(); err != nil {
		return "", err
	}
	return f.Repo.Resolve(ref)
}
