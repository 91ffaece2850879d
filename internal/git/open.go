package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrNoRepository is what Open returns for a folder outside any repository.
var ErrNoRepository = errors.New("not in a git repository")

// Open finds the repository that holds dir. GIT_DIR and GIT_WORK_TREE count only
// where there is none: a hook sets them, and they would then overrule the user's folder.
func Open(ctx context.Context, dir string) (*Repo, error) {
	dir, err := textfile.RealPath(dir)
	if err != nil {
		return nil, err
	}
	found, err := discover(ctx, dir, plainEnvironment())
	if os.Getenv("GIT_DIR") == "" {
		return found, err
	}
	named, namedErr := discover(ctx, dir, append(plainEnvironment(), namedRepository()...))
	if errors.Is(err, ErrNoRepository) {
		return named, namedErr
	}
	if err != nil {
		return nil, err
	}
	found.IgnoredGitDir = namedErr == nil && named.gitDir != found.gitDir
	return found, nil
}

func discover(ctx context.Context, dir string, env []string) (*Repo, error) {
	r := &Repo{Root: dir, ctx: ctx, env: env}
	// Each of these takes a process, so they run beside the one below.
	r.settings = inBackground(r.Twin().readSettings)
	r.version = inBackground(r.Twin().readVersion)
	out, err := r.run("rev-parse", "--is-shallow-repository", "--is-inside-work-tree", "--absolute-git-dir", "--show-cdup")
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return nil, fmt.Errorf("%s is %w", dir, ErrNoRepository)
	}
	if err != nil {
		return nil, err
	}
	shallow, rest, _ := strings.Cut(out, "\n")
	r.shallow = shallow == "true"
	inWorkTree, rest, _ := strings.Cut(rest, "\n")
	gitDir, pathToTop, _ := strings.Cut(rest, "\n")
	r.gitDir = filepath.FromSlash(gitDir)
	switch {
	case inWorkTree == "true":
		r.Root = filepath.Join(dir, pathToTop)
	case filepath.IsAbs(pathToTop): // the working tree lies elsewhere
		r.Root = filepath.FromSlash(pathToTop)
	default:
		r.Root = r.gitDir
		r.Bare = true
	}
	return r, nil
}

// inBackground starts some work, and returns a function that waits for its result.
func inBackground[T any](work func() T) func() T {
	result := sync.OnceValue(work)
	go result()
	return result
}

// plainEnvironment is the user's, less the variables that change which
// repository git reads, what history it sees, or how it reads a path.
func plainEnvironment() []string {
	unwanted := []string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE",
		"GIT_GRAFT_FILE", "GIT_SHALLOW_FILE",
		"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
	}
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(unwanted, name)
	})
	// Replaced commits and grafts are not fetched with a clone, so two clones would disagree.
	noGrafts := "GIT_GRAFT_FILE=" + filepath.Join(os.DevNull, "none")
	return append(env, "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_REPLACE_OBJECTS=1", noGrafts)
}

// namedRepository returns the variables that name a repository, with paths that hold in any folder.
func namedRepository() []string {
	var env []string
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE"} {
		if path, err := filepath.Abs(os.Getenv(name)); err == nil && os.Getenv(name) != "" {
			env = append(env, name+"="+path)
		}
	}
	return env
}
