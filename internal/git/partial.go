package git

import "strings"

// IsPartial reports whether this is a partial clone, which fetches files when they are first read.
func (r *Repo) IsPartial() bool {
	for key := range r.settings() {
		if strings.HasSuffix(key, ".promisor") || key == "extensions.partialclone" {
			return true
		}
	}
	return false
}

// prefetchGo fetches, in one request, the Go files below dirs that a partial
// clone lacks at a commit. Reading them would otherwise cost a request each.
func (r *Repo) prefetchGo(commit string, dirs []string) error {
	return r.prefetch(commit, goPathspec(dirs))
}

// PrefetchText fetches, in one request, the docs, manifests and scripts that a partial clone lacks.
func (r *Repo) PrefetchText(commit string) error {
	pathspec := []string{"--", ":(top,exclude)vendor"}
	for _, pattern := range []string{"*.md", "*.yaml", "*.yml", "*.json", "*.sh", "*.tpl"} {
		pathspec = append(pathspec, ":(top)"+pattern)
	}
	return r.prefetch(commit, pathspec)
}

func (r *Repo) prefetch(commit string, pathspec []string) error {
	if !r.IsPartial() {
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
