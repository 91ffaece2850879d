package collect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/git"
)

// Proposal is what is known of where a pull request's code is. Any field may be empty.
type Proposal struct {
	Number int
	// HeadSHA and BaseSHA are GitHub's, and MergeCommit is set once it has merged.
	HeadSHA, BaseSHA, MergeCommit string
	BaseBranch                    string
	// Ref and Base are the user's, and overrule the rest.
	Ref, Base string
	// CheckedOut says that HEAD is its code, as it is in a workflow.
	CheckedOut bool
}

// Checkout is a pull request's code.
type Checkout struct {
	// Change runs from the merge base.
	Change
	// Tree is the commit to read, or empty for the working tree.
	Tree string
	// Target is the tip that it would merge into, whose config governs it.
	Target string
	// Author is the author's own last commit, if Tree is a test merge of it.
	Author string
}

// FindCheckout fetches what the clone lacks. It never checks anything out.
func FindCheckout(repo *git.Repo, p Proposal) (Checkout, error) {
	c := Checkout{Change: Change{Branch: cmp.Or(p.BaseBranch, repo.Branch(cmp.Or(p.Base, "HEAD"))), AskRemote: repo.IsShallow()}}
	head, err := repo.Resolve("HEAD")
	if err != nil {
		return c, err
	}
	p.CheckedOut = p.CheckedOut && head != p.BaseSHA // a workflow may check out the base instead
	switch {
	case p.Ref != "":
		c.Tree, err = repo.Resolve(p.Ref)
	case p.MergeCommit != "":
		c.Tree, err = repo.Fetch(p.MergeCommit)
	case p.CheckedOut:
		c.Tree = head
	case p.HeadSHA != "":
		if c.Tree, err = repo.Fetch(p.HeadSHA); err != nil {
			c.Tree, err = repo.Fetch(fmt.Sprintf("refs/pull/%d/head", p.Number))
		}
	}
	if err != nil {
		return c, fmt.Errorf("finding the pull request's code: %w; check it out, and pass --ref HEAD", err)
	}
	if c.Head, err = repo.Resolve(cmp.Or(c.Tree, "HEAD")); err != nil {
		return c, err
	}
	parents, err := repo.RecordedParents(c.Head)
	if err != nil {
		return c, err
	}
	// A test merge has the base's tip as its first parent, which may be newer than the event says.
	isTestMerge := p.CheckedOut && len(parents) == 2 && c.Head != p.HeadSHA
	if p.Base == "" && len(parents) > 0 && (isTestMerge || c.Tree == p.MergeCommit && c.Tree != "") {
		c.Target, err = repo.Fetch(parents[0])
		c.Base = c.Target
	} else if c.Target, err = p.target(repo); err == nil {
		c.Base, err = mergeBase(repo, c.Target, c.Head, parents)
	}
	if err != nil {
		return c, fmt.Errorf("finding the pull request's base: %w", err)
	}
	if isTestMerge && parents[1] == p.HeadSHA {
		c.Author = parents[1]
	}
	c.Uncommitted = c.Tree == "" && c.Base == c.Head
	return c, nil
}

func (p Proposal) target(repo *git.Repo) (string, error) {
	if p.Base != "" {
		return repo.Resolve(p.Base)
	} else if p.BaseSHA != "" {
		return repo.Fetch(p.BaseSHA)
	}
	branches := []string{"HEAD", "main", "master"}
	if p.BaseBranch != "" {
		branches = []string{p.BaseBranch}
	}
	for _, prefix := range []string{"refs/remotes/" + repo.Remote() + "/", "refs/heads/"} {
		for _, branch := range branches {
			if commit, err := repo.Resolve(prefix + branch); err == nil {
				return commit, nil
			}
		}
	}
	return "", errors.New("no branch here looks like it; pass --base REF")
}

// mergeBase deepens a shallow clone until the two commits meet.
func mergeBase(repo *git.Repo, target, head string, headParents []string) (string, error) {
	if slices.Contains(headParents, target) {
		return target, nil
	}
	base, err := repo.MergeBase(target, head)
	for depth := 50; err != nil && repo.IsShallow() && depth <= 5000; depth *= 10 {
		if err := repo.Deepen(depth, target, head); err != nil {
			return "", fmt.Errorf("%w; %s", err, git.ShallowAdvice)
		}
		base, err = repo.MergeBase(target, head)
	}
	return base, err
}
