package versions

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/project"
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
// The version that the user named counts first, then the config's, then the tags.
func Locate(p *project.Project, change Change, named featuregates.Version, gates featuregates.Registry) (Position, error) {
	configured, _ := featuregates.ParseVersion(p.Config.Release) // zero if there is none
	named = cmp.Or(named, configured)
	position, err := locateByTags(p, change, !named.IsZero(), gates)
	if err != nil {
		return Position{}, err
	}
	gateMajor := p.Config.Tags.GateMajor
	position = position.ForGates(gates, gateMajor)
	if !named.IsZero() {
		return position.ForRelease(GateVersion(named, gates, gateMajor)), nil
	}
	if position.Released.IsZero() && !position.Building.IsZero() {
		position.Released = position.Building.AddMinor(-1)
	}
	return position, nil
}

// locateByTags returns the zero Position where the tags cannot tell, or need not be asked.
func locateByTags(p *project.Project, change Change, isNamed bool, gates featuregates.Registry) (Position, error) {
	switch {
	case change.Head == "", len(gates.Gates) == 0, isNamed && change.Head == change.Base:
		return Position{}, nil
	case change.AskRemote && !isNamed:
		names, _ := p.Repo.RemoteTags() // with none, the rules that need a version say so
		return PositionByNames(names, p.Config.Tags.Prefix, change.Branch, gates), nil
	case p.Repo.IsShallow():
		return Position{}, nil
	}
	timeline, err := Load(p.Repo, p.Config.Tags.Prefix, change.Head)
	if err != nil {
		return Position{}, err
	}
	return timeline.Position(change.Base, change.Branch, change.isUncommitted()), nil
}

// FirstReleases returns the first release of each minor version, oldest first.
func FirstReleases(p *project.Project) ([]Tag, error) {
	head, err := p.Commit("HEAD")
	if err != nil {
		return nil, err
	}
	timeline, err := Load(p.Repo, p.Config.Tags.Prefix, head)
	if err != nil {
		return nil, err
	}
	return timeline.Minors(), nil
}
