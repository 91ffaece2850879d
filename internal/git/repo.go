// Package git is the only code that runs git. It keeps to plumbing commands,
// whose output a user's git config does not change.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ErrNoRepository is what Open returns for a folder outside any repository.
var ErrNoRepository = errors.New("not in a git repository")

// Repo is a repository. Close it when done.
type Repo struct {
	// Root is the top of the working tree, or the git directory if Bare.
	Root string
	Bare bool

	ctx     context.Context // ends every git process on an interrupt
	objects *objectReader
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	r := &Repo{Root: dir, ctx: ctx}
	out, err := r.run("rev-parse", "--is-inside-work-tree", "--absolute-git-dir", "--show-cdup")
	if err != nil {
		if strings.Contains(err.Error(), "not a git repository") {
			return nil, fmt.Errorf("%s is %w", dir, ErrNoRepository)
		}
		return nil, err
	}
	inWorkTree, rest, _ := strings.Cut(out, "\n")
	gitDir, pathToTop, _ := strings.Cut(rest, "\n")
	r.Bare = inWorkTree != "true"
	if r.Bare {
		r.Root = filepath.FromSlash(gitDir)
	} else {
		r.Root = filepath.Join(dir, pathToTop)
	}
	return r, nil
}

// Close stops the process that reads objects.
func (r *Repo) Close() {
	if r.objects != nil {
		r.objects.close()
		r.objects = nil
	}
}

func (r *Repo) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.ctx, "git", append([]string{"-C", r.Root}, args...)...)
	cmd.Env = append(os.Environ(), "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0")
	return cmd
}

func (r *Repo) run(args ...string) (string, error) { return r.pipe("", args...) }

// pipe runs git with some input, and returns its output without the last line feed.
func (r *Repo) pipe(input string, args ...string) (string, error) {
	var stdout strings.Builder
	var stderr bytes.Buffer
	cmd := r.command(args...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		if r.ctx.Err() != nil {
			return "", r.ctx.Err()
		}
		if stderr.Len() > 0 {
			return "", fmt.Errorf("git %s: %s", args[0], withoutCredentials(strings.TrimSpace(stderr.String())))
		}
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSuffix(stdout.String(), "\n"), nil
}

// ShallowAdvice says how to get the history that a shallow clone lacks.
const ShallowAdvice = "run `git fetch --unshallow --tags`, or set `fetch-depth: 0` on actions/checkout"

// Resolve returns the commit that ref names.
func (r *Repo) Resolve(ref string) (string, error) {
	if strings.HasPrefix(ref, "-") {
		return "", fmt.Errorf("%q is not a ref: it starts with a dash", ref)
	}
	commit, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	switch {
	case err == nil && isHash(commit):
		return commit, nil
	case r.ctx.Err() != nil:
		return "", r.ctx.Err()
	case r.IsShallow():
		return "", fmt.Errorf("%q is not in this shallow clone; %s", ref, ShallowAdvice)
	}
	return "", fmt.Errorf("%q is not a commit, branch or tag here; check the spelling, or run `git fetch --tags`", ref)
}

// isHash reports whether text is a whole SHA-1 or SHA-256 object ID.
func isHash(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}

// IsShallow reports whether history is cut off.
func (r *Repo) IsShallow() bool {
	out, _ := r.run("rev-parse", "--is-shallow-repository")
	return out == "true"
}

// Branch returns the branch that ref names, or "" if it names none.
func (r *Repo) Branch(ref string) string {
	name, _ := r.run("rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", ref)
	if remote, ok := strings.CutPrefix(name, "refs/remotes/"); ok {
		_, branch, _ := strings.Cut(remote, "/")
		return branch
	}
	if branch, ok := strings.CutPrefix(name, "refs/heads/"); ok {
		return branch
	}
	return ""
}

// IsAncestor reports whether commit b holds commit a.
func (r *Repo) IsAncestor(a, b string) bool {
	_, err := r.run("merge-base", "--is-ancestor", a, b)
	return err == nil
}

// MergeBase returns the newest commit that two commits share.
func (r *Repo) MergeBase(a, b string) (string, error) {
	base, err := r.run("merge-base", "--end-of-options", a, b)
	if err != nil && r.IsShallow() {
		return "", fmt.Errorf("this shallow clone does not reach the merge base of %.12s and %.12s; %s", a, b, ShallowAdvice)
	}
	if err != nil {
		return "", fmt.Errorf("%.12s and %.12s share no history: %w", a, b, err)
	}
	return base, nil
}
