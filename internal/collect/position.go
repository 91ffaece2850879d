package collect

import (
	"cmp"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions"
)

// Change is the work whose version is wanted.
type Change struct {
	// Head is its last commit, and Base the commit before it. They are equal for one tree, or for uncommitted work.
	Head, Base string
	// Uncommitted is set if the work goes on past Head.
	Uncommitted bool
	// Branch is where it lands, if known.
	Branch string
	// Release is the version that the user named, if any.
	Release featuregates.Version
	// AskRemote takes the names of tags from the remote, for a clone that was made without them.
	AskRemote bool
}

// Locate returns the gate versions that a change is building and comes after:
// from the user, or else the config, or else the tags. repo may be nil.
func Locate(repo *git.Repo, c config.Config, change Change, gates featuregates.Registry) (versions.Position, error) {
	configured, _ := featuregates.ParseVersion(c.Release) // zero if there is none
	named := cmp.Or(change.Release, configured)
	var position versions.Position
	switch {
	case repo == nil || change.Head == "" || len(gates.Gates) == 0 || !named.IsZero() && change.Head == change.Base:
	case change.AskRemote && named.IsZero():
		names, _ := repo.RemoteTags() // with none, the rules that need a version say so
		position = versions.PositionByNames(names, c.Tags.Prefix, change.Branch, gates)
	case !repo.IsShallow():
		timeline, err := versions.Load(repo, c.Tags.Prefix, change.Head)
		if err != nil {
			return position, err
		}
		position = timeline.Position(change.Base, change.Branch, change.Uncommitted)
	}
	position = position.ForGates(gates, c.Tags.GateMajor)
	if !named.IsZero() {
		return position.ForRelease(versions.GateVersion(named, gates, c.Tags.GateMajor)), nil
	}
	if position.Released.IsZero() && !position.Building.IsZero() {
		position.Released = position.Building.AddMinor(-1)
	}
	return position, nil
}
