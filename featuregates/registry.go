// Package featuregates models a project's feature gates across its releases.
//
// A [Registry] comes from YAML ([Parse]) or from Go source (package source).
// It gives each gate's state at any version, the changes between two
// registries ([Diff]), and real component-base gates ([Registry.Register]).
package featuregates

import "slices"

// Registry is a set of gates.
type Registry struct {
	Gates []Gate
	// Releases lists, oldest first, the releases from which the registry was
	// compiled. It is empty when the registry describes one source tree.
	Releases []Version
}

// Lookup returns the gate with that name.
func (r Registry) Lookup(name string) (Gate, bool) {
	i := slices.IndexFunc(r.Gates, func(g Gate) bool { return g.Name == name })
	if i < 0 {
		return Gate{}, false
	}
	return r.Gates[i], true
}

// Names returns the name of every gate, sorted.
func (r Registry) Names() []string {
	names := make([]string, len(r.Gates))
	for i, gate := range r.Gates {
		names[i] = gate.Name
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// At returns the registry as it stood in release v: the gates that existed,
// each with its entries up to the one in force, and its dependencies then.
func (r Registry) At(v Version) Registry {
	var then Registry
	for _, gate := range r.Gates {
		spec, ok := gate.At(v)
		if !ok {
			continue
		}
		needs := gate.DependsOn(v)
		last := slices.Index(gate.Specs, spec)
		gate.Specs = slices.Clone(gate.Specs[:last+1])
		gate.AsOf = v
		gate.Removed = Version{}
		gate.Absent = nil
		gate.Dependencies = nil
		for _, name := range needs {
			gate.Dependencies = append(gate.Dependencies, Dependency{Name: name})
		}
		then.Gates = append(then.Gates, gate)
	}
	return then
}
