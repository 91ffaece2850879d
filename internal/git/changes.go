package git

import (
	"cmp"
	"strings"
)

// Touching returns the IDs of the commits that differ from their first parent
// below one of the included paths (anywhere, if none) and outside the excluded.
func (r *Repo) Touching(commits []Commit, include, exclude []string) (map[string]bool, error) {
	args := []string{"diff-tree", "--stdin", "-r", "--root", "--no-renames", "--no-patch", "--"}
	out, err := r.pipe(againstFirstParents(commits), append(args, filterPathspec(include, exclude)...)...)
	if err != nil {
		return nil, err
	}
	touching := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		touching[id] = true
	}
	return touching, nil
}

// filterPathspec names each included path both as a folder and as a file, since it may be either.
func filterPathspec(include, exclude []string) []string {
	var pathspec []string
	for _, path := range include {
		pathspec = append(pathspec, ":(top)"+strings.TrimPrefix(path+"/", "./"))
		if path != "." {
			pathspec = append(pathspec, ":(top)"+path)
		}
	}
	for _, path := range exclude {
		pathspec = append(pathspec, ":(top,exclude)"+path)
	}
	return pathspec
}

// againstFirstParents is the input of diff-tree. Given only the first parent, it compares a merge with that one alone.
func againstFirstParents(commits []Commit) string {
	var input strings.Builder
	for _, commit := range commits {
		input.WriteString(commit.ID)
		if len(commit.Parents) > 0 {
			input.WriteString(" " + commit.Parents[0])
		}
		input.WriteString("\n")
	}
	return input.String()
}

// FileChange is what a commit did to a file. Before is empty for one that it added, and After for one that it deleted.
type FileChange struct{ Before, After string }

// Changes returns, by commit, how it differs from its first parent below some paths, or anywhere.
// The result may have other commits too, and must not be changed.
func (r *Repo) Changes(commits []Commit, paths []string) (map[string][]FileChange, error) {
	if len(paths) > 0 && r.bulk.hasAll(commits) {
		return r.changesInBulk(paths)
	}
	return r.diff(commits, paths)
}

func (r *Repo) diff(commits []Commit, paths []string) (map[string][]FileChange, error) {
	// Files that are made from one template are much alike, so only a near copy counts as renamed.
	args := []string{"diff-tree", "--stdin", "-r", "-z", "--root", "--find-renames=95%", "--name-status", "--"}
	// By default git keeps 96 MB of the trees that it has passed, and with a folder of thousands of files filling that takes most of its time.
	args = append([]string{"-c", "core.deltaBaseCacheLimit=16m"}, args...)
	for _, path := range paths {
		if path == "." {
			path = "" // git takes no dot after ":(top)"
		}
		args = append(args, ":(top)"+path)
	}
	out, err := r.pipe(againstFirstParents(commits), args...)
	if err != nil {
		return nil, err
	}
	changes := map[string][]FileChange{}
	commit := ""
	for fields := strings.Split(out, "\x00"); len(fields) > 1; {
		status, used := fields[0], 2
		change := FileChange{Before: fields[1], After: fields[1]}
		switch {
		case isHash(status):
			commit, fields = status, fields[1:]
			continue
		case status == "A":
			change.Before = ""
		case status == "D":
			change.After = ""
		case strings.HasPrefix(status, "R"):
			change.After, used = fields[2], 3
		}
		changes[commit] = append(changes[commit], change)
		fields = fields[used:]
	}
	return changes, nil
}

// ChangedFiles returns the files in which a commit differs from base. The empty commit is the working tree.
func (r *Repo) ChangedFiles(base, commit string) ([]string, error) {
	list := func(args ...string) ([]string, error) {
		out, err := r.run(args...)
		return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
	}
	if commit != "" {
		return list("diff-tree", "-r", "-z", "--name-only", "--no-renames", base, commit, "--")
	}
	changed, changedErr := list("diff", "-z", "--name-only", "--no-renames", base, "--")
	added, addedErr := list("ls-files", "-z", "--others", "--exclude-standard")
	return append(changed, added...), cmp.Or(changedErr, addedErr)
}
