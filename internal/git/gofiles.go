package git

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// goPathspec matches the Go files below dirs, except tests. With no dirs it matches all that are outside vendor/.
func goPathspec(dirs []string) []string {
	pathspec := []string{"--", ":(top,exclude)*_test.go"}
	if len(dirs) == 0 {
		pathspec = append(pathspec, ":(top)*.go", ":(top,exclude)vendor")
	}
	for _, dir := range dirs {
		pathspec = append(pathspec, ":(top)"+strings.TrimPrefix(dir+"/*.go", "./"))
	}
	return pathspec
}

// PrefetchGo fetches, in one request, the Go files below dirs that a partial
// clone lacks at a commit. Reading them would otherwise cost a request each.
func (r *Repo) PrefetchGo(commit string, dirs []string) error {
	if !r.isPartial() {
		return nil
	}
	empty, err := r.run("hash-object", "-t", "tree", "--stdin")
	if err != nil {
		return err
	}
	// Counting the lines of a diff from the empty tree makes git fetch all of the files at once.
	args := []string{"diff-tree", "-r", "--shortstat", "--no-renames", empty, commit}
	_, err = r.run(append(args, goPathspec(dirs)...)...)
	return err
}

// isPartial reports whether this is a partial clone, which fetches files when they are first read.
func (r *Repo) isPartial() bool {
	promisor, _ := r.run("config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
	return promisor != ""
}

// GrepGo names the Go files below dirs that hold any of some words at a commit.
func (r *Repo) GrepGo(commit string, dirs, words []string) ([]string, error) {
	args := []string{
		"grep", "--files-with-matches", "--null", "--fixed-strings", "--text",
		"--no-color", "--no-textconv", "--no-recurse-submodules", "--full-name",
	}
	for _, word := range words {
		args = append(args, "-e", word)
	}
	var stderr strings.Builder
	cmd := r.command(slices.Concat(args, []string{commit}, goPathspec(dirs))...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	failed := err != nil && cmd.ProcessState.ExitCode() != 1 // status 1 means that nothing matched
	// For a file that it cannot read, git prints a message but does not fail.
	skippedFile := strings.Contains(stderr.String(), "unable to read")
	if failed || skippedFile {
		return nil, cmp.Or(r.ctx.Err(), fmt.Errorf("git grep: %s", withoutCredentials(strings.TrimSpace(stderr.String()))))
	}
	var names []string
	for match := range strings.SplitSeq(string(out), "\x00") {
		if name, ok := strings.CutPrefix(match, commit+":"); ok {
			names = append(names, name)
		}
	}
	return names, nil
}
