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

// prefetch fetches, in one request, the files that a partial clone lacks at a
// commit. Reading them would otherwise cost a request each.
func (r *Repo) prefetch(commit string, pathspec []string) error {
	if !r.isPartial() {
		return nil
	}
	empty, err := r.run("hash-object", "-t", "tree", "--stdin")
	if err != nil {
		return err
	}
	// Counting the lines of a diff from the empty tree makes git fetch all of the files at once.
	_, err = r.run(append([]string{"diff-tree", "-r", "--shortstat", "--no-renames", empty, commit}, pathspec...)...)
	return err
}

// isPartial reports whether this is a partial clone, which fetches files when they are first read.
func (r *Repo) isPartial() bool {
	promisor, _ := r.run("config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
	return promisor != ""
}

// maxLost is how many files git may be unable to read before the clone counts as broken.
const maxLost = 20

// GrepGo names the Go files below dirs that may hold any of some words at a
// commit: those that do, and those that git cannot read.
func (r *Repo) GrepGo(commit string, dirs, words []string) ([]string, error) {
	pathspec := goPathspec(dirs)
	names, grepErr := r.grep(commit, words, pathspec)
	if grepErr == nil {
		return names, nil
	}
	lost, err := r.lostGoFiles(commit, dirs)
	if err != nil || len(lost) == 0 || len(lost) > maxLost {
		return nil, grepErr
	}
	for _, name := range lost {
		pathspec = append(pathspec, ":(top,exclude,literal)"+name)
	}
	names, err = r.grep(commit, words, pathspec)
	return append(names, lost...), err
}

// lostGoFiles names the Go files below dirs whose content the clone lacks.
func (r *Repo) lostGoFiles(commit string, dirs []string) ([]string, error) {
	objects, err := r.run("rev-list", "--objects", "--missing=print", "--quiet", commit+"^{tree}")
	if err != nil {
		return nil, err
	}
	missing := map[string]bool{}
	for line := range strings.FieldsSeq(objects) {
		missing[strings.TrimPrefix(line, "?")] = true
	}
	return r.listFiles(commit, dirs, func(_, id, name string) bool {
		isVendored := len(dirs) == 0 && strings.HasPrefix(name, "vendor/")
		return missing[id] && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !isVendored
	})
}

// Links names the symbolic links below dirs at a commit.
func (r *Repo) Links(commit string, dirs []string) ([]string, error) {
	return r.listFiles(commit, dirs, func(mode, _, _ string) bool { return mode == "120000" })
}

func (r *Repo) listFiles(commit string, dirs []string, keep func(mode, id, name string) bool) ([]string, error) {
	out, err := r.run(append([]string{"ls-tree", "-r", "-z", "--full-tree", commit, "--"}, dirs...)...)
	var names []string
	for record := range strings.SplitSeq(out, "\x00") { // "MODE TYPE ID", a tab, and the name
		header, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(header); len(fields) == 3 && keep(fields[0], fields[2], name) {
			names = append(names, name)
		}
	}
	return names, err
}

func (r *Repo) grep(commit string, words, pathspec []string) ([]string, error) {
	if err := r.prefetch(commit, pathspec); err != nil {
		return nil, err
	}
	args := []string{
		"grep", "--files-with-matches", "--null", "--fixed-strings", "--text",
		"--no-color", "--no-textconv", "--no-recurse-submodules", "--full-name",
	}
	for _, word := range words {
		args = append(args, "-e", word)
	}
	var stderr strings.Builder
	cmd := r.command(slices.Concat(args, []string{commit}, pathspec)...)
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
