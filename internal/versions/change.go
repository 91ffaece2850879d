package versions

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/internal/git"
)

// Change is work to judge: one tree, or all that a branch did since it left its target.
type Change struct {
	// Tree is the commit to read, or empty for the working tree.
	Tree string
	// Head is the last commit of the work. It is empty if there is no commit at all.
	Head string
	// Target is the tip that the work would merge into, or empty if one tree is judged by itself.
	Target string
	// Base is the commit where the work left Target. With no Target it is Head.
	Base string
	// Branch is where the work lands, if that is known.
	Branch string
	// AskRemote takes the names of tags from the remote, for a clone that was made without them.
	AskRemote bool
	// IsEdited is set if the working tree has other gates than Head. It matters only with no Target.
	IsEdited bool
	// VersionFile is the text of the tree's file VERSION, if it has one.
	VersionFile string
	// GoMod is the text of the tree's go.mod.
	GoMod []byte
}

// NewChange returns the work in tree since it left target. Either may be empty, as in a Change.
func NewChange(repo *git.Repo, tree, target string) (Change, error) {
	head, err := repo.Resolve(cmp.Or(tree, "HEAD"))
	c := Change{Tree: tree, Head: head, Target: target, Base: head}
	if target == "" {
		return c, nil // a repository with no commit yet still has a working tree
	}
	if err != nil {
		return c, err
	}
	// This also works at the edge of a shallow clone, where git finds no merge base.
	parents, err := repo.RecordedParents(head)
	if err != nil {
		return c, err
	}
	if slices.Contains(parents, target) {
		c.Base = target
		return c, nil
	}
	c.Base, err = repo.MergeBase(target, head)
	return c, err
}

// isUncommitted reports whether all of the work lies in the working tree, past Head.
func (c Change) isUncommitted() bool {
	return (c.Target != "" || c.IsEdited) && c.Tree == "" && c.Base == c.Head
}
