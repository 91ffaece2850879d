package git

import (
	"strings"
)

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
