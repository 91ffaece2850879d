package versions

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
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
	return c.Target != "" && c.Tree == "" && c.Base == c.Head
}

// Locate returns the gate versions that a change is building and comes after.
// The release that the user named counts first, then the config's, then the tags.
func (s *Scheme) Locate(change Change, release string, gates featuregates.Registry) (Position, error) {
	named, _ := tagname.ParseLine(cmp.Or(release, s.settings.Release)) // zero for none, and for the next
	byTags, err := s.Named(release).placeByTags(change, !named.IsZero(), gates)
	if err != nil {
		return Position{}, err
	}
	position := byTags.forGates(gates, s.settings.GateMajor)
	if !named.IsZero() {
		return position.forRelease(s.GateVersion(named, gates)), nil
	}
	if position.Released.IsZero() && !position.Building.IsZero() {
		position.Released = position.Building.AddMinor(-1)
	}
	return position, nil
}

// placeByTags returns the zero place where the tags cannot tell, or need not be asked.
func (s *Scheme) placeByTags(change Change, isNamed bool, gates featuregates.Registry) (place, error) {
	switch {
	case change.Head == "", len(gates.Gates) == 0, isNamed && change.Head == change.Base:
		return place{}, nil
	case change.AskRemote && !isNamed:
		names, _ := s.repo.RemoteTags() // with none, the rules that need a version say so
		return placeByNames(names, s.settings.Prefix, change.Branch, gates), nil
	case s.repo.IsShallow():
		return place{}, nil
	}
	timeline, err := s.Timeline(change.Head)
	if err != nil {
		return place{}, err
	}
	branch := change.Branch
	if branch == "" {
		branch = timeline.branchOf(s.repo, change.Head)
	}
	return timeline.place(change.Base, branch, change.isUncommitted()), nil
}
