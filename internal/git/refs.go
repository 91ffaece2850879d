package git

import (
	"fmt"
	"strings"
	"unicode"
)

// Resolve returns the commit that ref names. A branch that is not here is looked for
// on the remote, since a checkout in CI has origin/main and no main.
func (r *Repo) Resolve(ref string) (string, error) {
	if strings.HasPrefix(ref, "-") {
		return "", fmt.Errorf("%q is not a ref: it starts with a dash", ref)
	}
	for _, name := range meanings(ref) {
		if commit, found := r.commitNamed(name); found {
			return commit, nil
		}
	}
	switch {
	case r.ctx.Err() != nil:
		return "", r.ctx.Err()
	case r.IsShallow():
		return "", fmt.Errorf("%q is not in this shallow clone; %s", ref, ShallowAdvice)
	}
	return "", fmt.Errorf("%q is not a commit, branch or tag here; check the spelling, or run `git fetch --tags`", ref)
}

// meanings returns a ref, and then the branches of remotes that it may stand for.
func meanings(ref string) []string {
	if strings.HasPrefix(ref, "HEAD") || strings.HasPrefix(ref, "refs/") || isHash(ref) {
		return []string{ref}
	}
	return []string{ref, "refs/remotes/upstream/" + ref, "refs/remotes/origin/" + ref}
}

func (r *Repo) commitNamed(name string) (commit string, found bool) {
	// A line break would start a second request, and git would end the name at a zero byte.
	if strings.ContainsFunc(name, unicode.IsControl) {
		return "", false
	}
	object, err := r.object(name + "^{commit}")
	return object.id, err == nil && object.kind == "commit"
}

// Branch returns the branch that ref names, or "" if it names none.
func (r *Repo) Branch(ref string) string {
	for _, name := range meanings(ref) {
		full, err := r.run("rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", name)
		if err == nil {
			return branchName(full)
		}
	}
	return ""
}

// HasTag reports whether there is a tag of that name on a commit.
func (r *Repo) HasTag(name string) bool {
	ref := "refs/tags/" + name
	_, found := r.commitNamed(ref)
	// git also finds a commit by steps from a tag, and by the ID that ends what `git describe` prints.
	if found && (strings.ContainsAny(name, "~^:@") || strings.Contains(name, "-g")) {
		_, err := r.run("show-ref", "--verify", "--quiet", ref)
		return err == nil
	}
	return found
}

// Tag is a tag on a commit.
type Tag struct{ Name, Commit string }

// Tags returns the tags on commits, sorted by name.
func (r *Repo) Tags() ([]Tag, error) {
	// The fields with a star describe what an annotated tag points at, and are empty for any other.
	const format = "%(refname:strip=2) %(objecttype) %(objectname) %(*objecttype) %(*objectname)"
	out, err := r.run("for-each-ref", "--format="+format, "refs/tags")
	if err != nil {
		return nil, err
	}
	var tags []Tag
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)
		name, kind, target := fields[0], fields[len(fields)-2], fields[len(fields)-1]
		if kind == "commit" {
			tags = append(tags, Tag{Name: name, Commit: target})
			continue
		}
		// A tag of a tag may still lead to a commit.
		if commit, err := r.Resolve(target); err == nil {
			tags = append(tags, Tag{Name: name, Commit: commit})
		}
	}
	return tags, nil
}

// BranchTip is a branch, here or on a remote, and its last commit.
type BranchTip struct{ Name, Commit string }

// Branches returns the branches, without the names of their remotes.
func (r *Repo) Branches() ([]BranchTip, error) {
	out, err := r.run("for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/remotes")
	if err != nil {
		return nil, err
	}
	var branches []BranchTip
	for line := range strings.Lines(out) {
		ref, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		branches = append(branches, BranchTip{Name: branchName(ref), Commit: commit})
	}
	return branches, nil
}

// branchName returns "" for a ref that is no branch.
func branchName(ref string) string {
	if remote, ok := strings.CutPrefix(ref, "refs/remotes/"); ok {
		_, branch, _ := strings.Cut(remote, "/")
		return branch
	}
	if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		return branch
	}
	return ""
}
