// Package history compiles what the source said at each release into one
// registry that holds each gate's whole life.
package history

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// Snapshots holds the gates of each release. Where several sources declare a
// gate in one release, the first counts.
type Snapshots map[featuregates.Version]map[string]featuregates.Gate

// Add records gates as they were read from the source of a release.
func (s Snapshots) Add(release featuregates.Version, gates []featuregates.Gate) {
	if s[release] == nil {
		s[release] = map[string]featuregates.Gate{}
	}
	for _, gate := range gates {
		if first, ok := s[release][gate.Name]; ok {
			// A later declaration may be the only one that gives dependencies or links.
			first.Dependencies = append(slices.Clip(first.Dependencies), gate.Dependencies...)
			if len(first.Links) == 0 {
				first.Links = gate.Links
			}
			gate = first
		}
		if gate.Removed.IsZero() {
			s[release][gate.Name] = gate
		}
	}
}

// AddHistory records each release of a registry that Compile made.
func (s Snapshots) AddHistory(history featuregates.Registry) {
	whole := history.ByName()
	for _, release := range history.Releases {
		gates := history.At(release).Gates
		for i, gate := range gates {
			// At drops the entries that wait on a minimum compatibility version, so put them back.
			gates[i].Specs = whole[gate.Name].Specs
		}
		s.Add(release, gates)
	}
}

// Compile returns a registry whose state at each release is that of its snapshot.
func (s Snapshots) Compile() featuregates.Registry {
	registry := featuregates.Registry{Releases: slices.SortedFunc(maps.Keys(s), featuregates.Version.Compare)}
	names := map[string]bool{}
	for _, gates := range s {
		for name := range gates {
			names[name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		registry.Gates = append(registry.Gates, s.life(name, registry.Releases))
	}
	return registry
}

// life follows one gate through the releases, which are in order.
func (s Snapshots) life(name string, releases []featuregates.Version) featuregates.Gate {
	life := featuregates.Gate{Name: name, Specs: s.prehistory(name, releases)}
	var lastSeen featuregates.Version // the latest release so far that has the gate
	for i, release := range releases {
		var previous featuregates.Version
		if i > 0 {
			previous = releases[i-1]
		}
		gate, present := s[release][name]
		isNew := lastSeen.IsZero()
		if !present {
			if !isNew && life.Removed.IsZero() {
				life.Removed = release
			}
			continue
		}
		life.Specs = extendSpecs(life.Specs, gate, lastSeen, release)
		if isNew && !previous.IsZero() && previous.Before(life.Specs[0].Version) {
			life.Specs = append(s.beforeTheGate(name, life.Specs[0], releases[i:]), life.Specs...)
		}

		// In either of these cases, the entries cover releases that lacked the gate.
		isPutBack := !life.Removed.IsZero()
		isBackdated := isNew && !previous.IsZero() && !previous.Before(life.Specs[0].Version)
		if isPutBack || isBackdated {
			life.Absent = append(life.Absent, featuregates.Span{Since: life.Removed, Until: release})
		}
		life.Removed = featuregates.Version{}
		life.Dependencies = trackDependencies(life.Dependencies, gate.DependsOn(featuregates.Version{}), release, isNew)
		describe(&life, gate)
		lastSeen = release
	}
	return life
}

// prehistory returns the entries up to the first release, for a gate that is
// unversioned there. A later, versioned declaration can date those entries. It
// is believed only if it agrees with the gate's state in the first release.
func (s Snapshots) prehistory(name string, releases []featuregates.Version) []featuregates.Spec {
	first, ok := s[releases[0]][name]
	if !ok || first.Versioned() {
		return nil
	}
	state, _ := first.Current()
	for _, release := range releases[1:] {
		later := s[release][name]
		if !later.Versioned() {
			continue
		}
		if claimed, ok := later.At(releases[0]); ok && claimed.SameState(state) {
			last := slices.Index(later.Specs, claimed)
			return slices.Clone(later.Specs[:last+1])
		}
	}
	return nil
}

// beforeTheGate returns the entry for X.0, if there is one, with which any of some releases
// records what the program did before a gate's first entry. Kubernetes added most of those long after the gate.
func (s Snapshots) beforeTheGate(name string, first featuregates.Spec, releases []featuregates.Version) []featuregates.Spec {
	for _, release := range releases {
		gate := s[release][name]
		if !gate.Versioned() {
			continue
		}
		oldest := gate.Specs[0]
		if oldest.Version.Minor() == 0 && oldest.Version.Before(first.Version) && !oldest.SameState(first) {
			return []featuregates.Spec{oldest}
		}
	}
	return nil
}

// extendSpecs adds the entries that a release declares for the time since the
// gate was last seen. If the result gives the wrong state for that release, it
// is corrected, because a release's own source knows its state best.
func extendSpecs(specs []featuregates.Spec, gate featuregates.Gate, lastSeen, release featuregates.Version) []featuregates.Spec {
	for _, spec := range gate.Specs {
		sinceLastSeen := lastSeen.Before(spec.Version) && !release.Before(spec.Version)
		changesState := len(specs) == 0 || !spec.SameState(specs[len(specs)-1])
		if sinceLastSeen && changesState {
			specs = append(specs, spec)
		}
	}
	state, ok := gate.At(release)
	if !ok {
		// The source dates every entry after its own release, which is a mistake.
		state = gate.Specs[0]
	}
	if givesState(specs, release, state) {
		return specs
	}
	specs = slices.DeleteFunc(specs, func(s featuregates.Spec) bool { return s.Version == release })
	if givesState(specs, release, state) {
		return specs
	}
	state.OrEarlier = state.OrEarlier && len(specs) == 0
	state.Version = release
	state.MinCompatibilityVersion = featuregates.Version{}
	return append(specs, state)
}

// givesState reports whether the entries put a gate in that state at a release.
func givesState(specs []featuregates.Spec, release featuregates.Version, state featuregates.Spec) bool {
	recorded, ok := featuregates.Gate{Specs: specs}.At(release)
	return ok && recorded.SameState(state)
}

// trackDependencies ends the dependencies that a release no longer names, and
// starts those that it adds. Those of a new gate hold from the start, so they get no date.
func trackDependencies(
	dependencies []featuregates.Dependency, names []string, release featuregates.Version, isNewGate bool,
) []featuregates.Dependency {
	added := slices.Compact(slices.Sorted(slices.Values(names)))
	for i, dependency := range dependencies {
		if !dependency.Span.Until.IsZero() {
			continue
		}
		if j := slices.Index(added, dependency.Name); j >= 0 {
			added = slices.Delete(added, j, j+1)
		} else {
			dependencies[i].Span.Until = release
		}
	}
	for _, name := range added {
		dependency := featuregates.Dependency{Name: name}
		if !isNewGate {
			dependency.Span.Since = release
		}
		dependencies = append(dependencies, dependency)
	}
	return dependencies
}

// describe updates the description, syntax, owners and links, each only if this release gives any.
func describe(life *featuregates.Gate, gate featuregates.Gate) {
	life.Description = cmp.Or(gate.Description, life.Description)
	life.Syntax = cmp.Or(gate.Syntax, life.Syntax)
	if len(gate.Owners) > 0 {
		life.Owners = gate.Owners
	}
	if len(gate.Links) > 0 {
		life.Links = gate.Links
	}
}

// CutOff counts the gates that exist in the last release of part, and that whole records as removed.
func CutOff(part, whole featuregates.Registry) int {
	end := part.Releases[len(part.Releases)-1]
	count := 0
	for _, gate := range part.At(end).Gates {
		if merged, _ := whole.Lookup(gate.Name); !merged.Removed.IsZero() {
			count++
		}
	}
	return count
}

// compileOnto is Compile that keeps what only an earlier result knows: other releases, other gates, and what people wrote of a gate.
func (s Snapshots) compileOnto(stored featuregates.Registry) featuregates.Registry {
	if len(stored.Releases) == 0 {
		return s.Compile()
	}
	declared := map[[2]string]bool{}
	for _, gates := range s {
		for name, gate := range gates {
			for _, fact := range slices.Concat([]string{gate.Description}, gate.Links, gate.Owners) {
				declared[[2]string{name, fact}] = true
			}
		}
	}
	// The last release may have been read before it was finished. A gate that it has lost since is removed there.
	last := stored.Releases[len(stored.Releases)-1]
	reread := maps.Clone(s[last])
	s.AddHistory(stored)
	if len(reread) > 0 && len(stored.Releases) > 1 {
		before := s[stored.Releases[len(stored.Releases)-2]]
		maps.DeleteFunc(s[last], func(name string, _ featuregates.Gate) bool { return reread[name].Name == "" && before[name].Name != "" })
	}
	registry := s.Compile()
	known := stored.ByName()
	for i, gate := range registry.Gates {
		withAdded := func(read, stored []string) []string {
			return append(slices.Clip(read), slices.DeleteFunc(slices.Clone(stored), func(fact string) bool {
				return declared[[2]string{gate.Name, fact}] || slices.Contains(read, fact)
			})...)
		}
		registry.Gates[i].Links = withAdded(gate.Links, known[gate.Name].Links)
		registry.Gates[i].Owners = withAdded(gate.Owners, known[gate.Name].Owners)
		if kept := known[gate.Name].Description; kept != "" && !declared[[2]string{gate.Name, kept}] {
			registry.Gates[i].Description = kept
		}
	}
	return registry
}
