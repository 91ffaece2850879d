// Package git is the only code that runs git. It keeps to plumbing commands,
// whose output a user's git config does not change.
package git

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// Repo is a repository, for one goroutine at a time. Close it when done.
type Repo struct {
	// Root is the top of the working tree, or the git directory if Bare.
	Root string
	Bare bool
	// IgnoredGitDir is set if GIT_DIR names another repository than the one that holds the folder.
	IgnoredGitDir bool

	ctx      context.Context // ends every git process on an interrupt
	gitDir   string
	env      []string
	shallow  bool
	objects  *objectReader
	searches []*Search
	// settings and version are git's own, as they were when the repository was opened.
	settings func() map[string]string
	version  func() string
	// absent is nil until the sparse checkout has been asked about.
	absent map[string]bool
	// graph is nil until it is asked for.
	graph *Graph
	bulk  bulk
	// structures holds listings and links by name, and structureSize counts their bytes.
	structures    map[string]object
	structureSize int
}

// Twin returns the same repository for another goroutine. Close it too.
func (r *Repo) Twin() *Repo {
	return &Repo{Root: r.Root, Bare: r.Bare, ctx: r.ctx, gitDir: r.gitDir, env: r.env, shallow: r.shallow, settings: r.settings, version: r.version}
}

// Close stops the processes that read objects.
func (r *Repo) Close() {
	for _, search := range r.searches {
		search.close()
	}
	r.closeObjects()
}

func (r *Repo) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.ctx, "git", append([]string{"-C", r.Root}, args...)...)
	cmd.Env = r.env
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
		if args[0] == "-c" {
			args = args[2:] // the error names the command
		}
		if stderr.Len() > 0 {
			return "", fmt.Errorf("git %s: %s", args[0], withoutCredentials(strings.TrimSpace(stderr.String())))
		}
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSuffix(stdout.String(), "\n"), nil
}

// isHash reports whether text is a whole SHA-1 or SHA-256 object ID.
func isHash(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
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
