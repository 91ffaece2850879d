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
	for i := range r.Gates {
		if r.Gates[i].Name == name {
			return r.Gates[i], true
		}
	}
	return Gate{}, false
}

// ByName returns what [Registry.Lookup] gives for each name, for a caller that looks up many.
func (r Registry) ByName() map[string]Gate {
	gates := make(map[string]Gate, len(r.Gates))
	for _, gate := range slices.Backward(r.Gates) {
		gates[gate.Name] = gate
	}
	return gates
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
