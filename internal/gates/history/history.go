// Package history compiles what the source said at each release into one
// registry that holds each gate's whole life.
package history

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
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
			// A relisting may be the only place that gives dependencies or links.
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
	for _, release := range history.Releases {
		gates := history.At(release).Gates
		for i, gate := range gates {
			whole, _ := history.Lookup(gate.Name)
			gates[i].Specs = whole.Specs // At drops the entries that wait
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

func (s Snapshots) life(name string, releases []featuregates.Version) featuregates.Gate {
	life := featuregates.Gate{Name: name, Specs: s.prehistory(name, releases)}
	var previous, lastSeen featuregates.Version
	for _, release := range releases {
		gate, present := s[release][name]
		switch {
		case present:
			life.Specs = extend(life.Specs, gate, lastSeen, release)
			if !life.Removed.IsZero() || lastSeen.IsZero() && !previous.IsZero() && !previous.Before(life.Specs[0].Version) {
				life.Absent = append(life.Absent, featuregates.Span{Since: life.Removed, Until: release})
			}
			life.Removed = featuregates.Version{}
			life.Dependencies = track(life.Dependencies, gate.DependsOn(featuregates.Version{}), release, lastSeen.IsZero())
			describe(&life, gate)
			lastSeen = release
		case !lastSeen.IsZero() && life.Removed.IsZero():
			life.Removed = release
		}
		previous = release
	}
	return life
}

// prehistory dates an unversioned gate of the first release by what a later,
// versioned declaration says of that time, if the two agree.
func (s Snapshots) prehistory(name string, releases []featuregates.Version) []featuregates.Spec {
	first, ok := s[releases[0]][name]
	if !ok || first.Versioned() {
		return nil
	}
	state, _ := first.Current()
	for _, release := range releases[1:] {
		if later := s[release][name]; later.Versioned() {
			if then, ok := later.At(releases[0]); ok && then.SameState(state) {
				return slices.Clone(later.Specs[:slices.Index(later.Specs, then)+1])
			}
		}
	}
	return nil
}

// extend takes the declared entries since the gate was last seen, then trusts
// the release's own state over anything that they or earlier releases said.
func extend(specs []featuregates.Spec, gate featuregates.Gate, lastSeen, release featuregates.Version) []featuregates.Spec {
	for _, spec := range gate.Specs {
		if lastSeen.Before(spec.Version) && !release.Before(spec.Version) && (len(specs) == 0 || !spec.SameState(specs[len(specs)-1])) {
			specs = append(specs, spec)
		}
	}
	state, ok := gate.At(release)
	if !ok {
		state = gate.Specs[0] // every entry is dated later, by a slip
	}
	holds := func() bool {
		recorded, ok := featuregates.Gate{Specs: specs}.At(release)
		return ok && recorded.SameState(state)
	}
	if !holds() {
		specs = slices.DeleteFunc(specs, func(s featuregates.Spec) bool { return s.Version == release })
	}
	if !holds() {
		specs = append(specs, featuregates.Spec{Version: release, Stage: state.Stage, Default: state.Default, Locked: state.Locked})
	}
	return specs
}

// track closes the dependencies that a release dropped, and opens those that it added.
func track(dependencies []featuregates.Dependency, names []string, release featuregates.Version, isFirst bool) []featuregates.Dependency {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	for i, dependency := range dependencies {
		if !dependency.Span.Until.IsZero() {
			continue
		}
		if j := slices.Index(names, dependency.Name); j >= 0 {
			names = slices.Delete(names, j, j+1)
		} else {
			dependencies[i].Span.Until = release
		}
	}
	for _, name := range names {
		dependency := featuregates.Dependency{Name: name}
		if !isFirst {
			dependency.Span.Since = release
		}
		dependencies = append(dependencies, dependency)
	}
	return dependencies
}

// describe keeps the latest words that any release had for the gate.
func describe(life *featuregates.Gate, gate featuregates.Gate) {
	life.Description = cmp.Or(gate.Description, life.Description)
	if len(gate.Owners) > 0 {
		life.Owners = gate.Owners
	}
	if len(gate.Links) > 0 {
		life.Links = gate.Links
	}
}

// FactsOnly drops descriptions and owners, and every link but the numbers of Kubernetes' KEPs.
func FactsOnly(registry featuregates.Registry) {
	for i, gate := range registry.Gates {
		var links []string
		for _, address := range gate.Links {
			if link, _ := kep.ParseLink(address); link.Repo == kep.Kubernetes && link.Number > 0 && !slices.Contains(links, kep.Address(link.Number)) {
				links = append(links, kep.Address(link.Number))
			}
		}
		registry.Gates[i].Description, registry.Gates[i].Owners, registry.Gates[i].Links = "", nil, links
	}
}

// CutOff counts the gates that are live when part ends, and removed in whole.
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
