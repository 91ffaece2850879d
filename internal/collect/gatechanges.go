package collect

import (
	"fmt"
	"go/token"
	"path"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gatedecl"
	"github.com/gatelog/gatelog/internal/gosource"
	"github.com/gatelog/gatelog/internal/releases"
	"github.com/gatelog/gatelog/internal/tagname"
)

// GateDiff is the gates at the two ends of a range, and what changed.
type GateDiff struct {
	Before, After gatedecl.Set
	Changes       []changelog.GateChange
	// Steps holds, by pull request, what it alone changed. Credit fills it in.
	Steps map[int][]featuregates.Change
	// Old and New are the gates in force at the two ends.
	Old, New featuregates.Registry
	// ByVersion is set where the ends are two versions of one registry, not two commits.
	ByVersion bool
}

// NewGateDiff compares two sets of gates.
func NewGateDiff(before, after gatedecl.Set) GateDiff {
	d := GateDiff{Before: before, After: after, Old: before.Registry(), New: after.Registry()}
	d.describe(gatedecl.Diff(before, after))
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

func diffByVersion(set gatedecl.Set, r Range, gateMajor *uint) (GateDiff, error) {
	registry := set.Registry()
	var ends [2]featuregates.Registry
	for i, name := range []string{r.Previous, r.Version} {
		version, err := tagname.Minor(name)
		if err != nil {
			return GateDiff{}, fmt.Errorf("this registry is compared by version, and %w; use version tags, or pass --release", err)
		}
		version = releases.GateVersion(version, registry, gateMajor)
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

// Credit finds the pull requests behind each change, by reading the gates
// before and after each one that touched their packages.
func (g Gates) Credit(d *GateDiff, h *History) error {
	if d.ByVersion || len(d.Changes) == 0 {
		return nil
	}
	var dirs, patterns []string
	for _, declaration := range slices.Concat(d.Before.Declarations, d.After.Declarations) {
		dirs, patterns = append(dirs, path.Dir(declaration.File)), append(patterns, declaration.File)
		for _, constant := range declaration.Constants {
			patterns = append(patterns, constant.Start.Filename)
		}
	}
	patterns = slices.Compact(slices.Sorted(slices.Values(append(patterns, dirs...))))
	touching, err := h.touching(g.Repo, patterns, nil)
	if err != nil {
		return err
	}
	sets := map[string]gatedecl.Set{"": {}}
	d.Steps = map[int][]featuregates.Change{}
	credited := map[string][]*node{}
	for _, n := range touching {
		parent := append(slices.Clip(n.Parents), "")[0]
		for _, commit := range []string{parent, n.ID} {
			if _, ok := sets[commit]; !ok {
				if sets[commit], err = g.readAgain(commit, dirs); err != nil {
					return err
				}
			}
		}
		for _, step := range gatedecl.Diff(sets[parent], sets[n.ID]) {
			// A pull request that merges a branch only carries the changes made on it.
			if !slices.ContainsFunc(credited[step.Gate], n.brought) {
				credited[step.Gate], d.Steps[n.pr] = append(credited[step.Gate], n), append(d.Steps[n.pr], step)
			}
		}
	}
	for i := range d.Changes {
		change := &d.Changes[i]
		change.PRs = []int{}
		for _, n := range credited[change.Gate] {
			change.PRs = append(change.PRs, n.pr)
		}
		slices.Sort(change.PRs)
		change.PRs = slices.Compact(change.PRs)
	}
	return nil
}

func (g Gates) readAgain(commit string, dirs []string) (gatedecl.Set, error) {
	if g.File == "" {
		return gosource.ReadPackages(g.Repo.Tree(commit), dirs)
	}
	set, err := readRegistry(g.Repo.Tree(commit), g.File)
	if err != nil {
		// A file that was broken for a while hides its gates, and stops nothing.
		set.Problems = []gatedecl.Problem{{Span: gatedecl.Span{Start: token.Position{Filename: g.File}}}}
	}
	return set, nil
}

// brought reports whether the merge brought in another commit.
func (n *node) brought(other *node) bool {
	for via := other.via; via != nil; via = via.via {
		if via == n {
			return true
		}
	}
	return false
}
