package collect

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// GateDiff is the gates at the two ends of a range, and what changed.
type GateDiff struct {
	Before, After decl.Set
	Changes       []changelog.GateChange
	// Steps holds, by pull request, what it alone changed. Credit fills it in.
	Steps map[int][]featuregates.Change
	// Old and New are the gates in force at the two ends.
	Old, New featuregates.Registry
	// ByVersion is set where the ends are two versions of one registry, not two commits.
	ByVersion bool
}

// NewGateDiff compares two sets of gates.
func NewGateDiff(before, after decl.Set) GateDiff {
	d := GateDiff{Before: before, After: after, Old: before.Registry(), New: after.Registry()}
	d.describe(decl.Diff(before, after))
	return d
}

func (d *GateDiff) describe(changes []featuregates.Change) {
	before, after := d.Old, d.New
	d.Changes = []changelog.GateChange{}
	for _, change := range changes {
		old, _ := before.Lookup(change.Gate)
		gate, exists := after.Lookup(change.Gate)
		life := gate.Specs
		if !exists {
			life = old.Specs
		} else if !gate.Versioned() {
			life = slices.Concat(old.Specs, gate.Specs)
		}
		d.Changes = append(d.Changes, changelog.GateChange{Change: change, PRs: []int{}, Life: life})
	}
}

// Diff compares the gates at the ends of a range. A registry that has no git
// history of its own is compared at the versions that name the ends.
func (g Gates) Diff(r Range, gateMajor *uint) (GateDiff, error) {
	after, err := g.Earlier(r.To)
	if err != nil {
		return GateDiff{}, err
	}
	if g.File != "" && len(after.Declarations) == 0 {
		// Perhaps it was written after the release, from the tags.
		if now, err := g.At(""); err != nil {
			return GateDiff{}, err
		} else if now.Releases != nil {
			return diffByVersion(now.Set, r, gateMajor)
		}
	} else if g.Text != nil || after.Releases != nil {
		return diffByVersion(after.Set, r, gateMajor)
	}
	var before Snapshot
	if r.From != "" {
		if before, err = g.Earlier(r.From); err != nil {
			return GateDiff{}, err
		}
	}
	if len(before.Declarations)+len(after.Declarations) == 0 && len(g.Paths) > 0 {
		_, err = g.At(r.To) // a misspelt path must not pass for "no changes"
	}
	return NewGateDiff(before.Set, after.Set), err
}

// DiffVersions compares two versions of the registry file as it is now. It
// reports false if from or to is not a version.
func (g Gates) DiffVersions(from, to string, gateMajor *uint) (GateDiff, bool, error) {
	for _, name := range []string{from, to} {
		if _, err := tagname.Minor(name); err != nil {
			return GateDiff{}, false, nil
		}
	}
	now, err := g.At("")
	if err != nil {
		return GateDiff{}, true, err
	}
	diff, err := diffByVersion(now.Set, Range{Previous: from, Version: to}, gateMajor)
	return diff, true, err
}

func diffByVersion(set decl.Set, r Range, gateMajor *uint) (GateDiff, error) {
	registry := set.Registry()
	var ends [2]featuregates.Registry
	for i, name := range []string{r.Previous, r.Version} {
		version, err := tagname.Minor(name)
		if err != nil {
			return GateDiff{}, fmt.Errorf("this registry is compared by version, and %w; use version tags, or pass --release", err)
		}
		version = versions.GateVersion(version, registry, gateMajor)
		if err := CheckCovers(registry, version); err != nil {
			return GateDiff{}, err
		}
		ends[i] = registry.At(version)
	}
	d := GateDiff{Before: set, After: set, Old: ends[0], New: ends[1], ByVersion: true}
	d.describe(featuregates.Diff(ends[0], ends[1]))
	return d, nil
}

// CheckCovers refuses a version outside the releases that a registry was compiled from.
func CheckCovers(registry featuregates.Registry, version featuregates.Version) error {
	if n := len(registry.Releases); n > 0 && (version.Before(registry.Releases[0]) || registry.Releases[n-1].Before(version)) {
		return fmt.Errorf("the registry covers %s to %s, not %s; make one that does with `gatelog gates history`, and pass it with --registry FILE",
			registry.Releases[0], registry.Releases[n-1], version)
	}
	return nil
}
