package git

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// goPathspec matches the Go files below dirs, less tests. With no dirs it is all but vendor/.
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
	if promisor, _ := r.run("config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`); promisor == "" {
		return nil
	}
	empty, err := r.run("hash-object", "-t", "tree", "--stdin")
	if err != nil {
		return err
	}
	_, err = r.run(append([]string{"diff-tree", "-r", "--shortstat", "--no-renames", empty, commit}, goPathspec(dirs)...)...)
	return err
}

// GrepGo names the Go files below dirs that hold any of some words at a commit.
func (r *Repo) GrepGo(commit string, dirs, words []string) ([]string, error) {
	args := []string{"grep", "--files-with-matches", "--null", "--fixed-strings", "--text", "--no-color", "--no-textconv", "--no-recurse-submodules", "--full-name"}
	for _, word := range words {
		args = append(args, "-e", word)
	}
	var stderr strings.Builder
	cmd := r.command(slices.Concat(args, []string{commit}, goPathspec(dirs))...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	// Status 1 is "no match". A file that cannot be read shows only as a message.
	if err != nil && cmd.ProcessState.ExitCode() != 1 || strings.Contains(stderr.String(), "unable to read") {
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
