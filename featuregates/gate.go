package featuregates

import (
	"cmp"
	"slices"
)

// Gate is one feature gate and its life.
type Gate struct {
	// Name is what users write in --feature-gates.
	Name string
	// Specs are the entries, oldest first.
	Specs        []Spec
	Description  string
	Owners       []string
	Links        []string
	Dependencies []Dependency
	// Removed is the first release after the gate's end, if that has come.
	Removed Version
	// Absent lists the releases before Removed that did not know the gate
	// although an entry covers them: it was declared in hindsight, or taken out
	// and put back.
	Absent []Span
	// AsOf is the release that [Registry.At] took the gate from, if it did.
	AsOf Version
	// File and Line say where the gate is declared.
	File string
	Line int
}

// Dependency is a gate that must be on for another to be on.
type Dependency struct {
	Name string
	// Span is the releases that enforce it. The zero Span is all of them.
	Span Span
}

// At returns the entry that release v runs with by default. It reports false
// if the gate does not exist there.
func (g Gate) At(v Version) (Spec, bool) { return g.Emulated(v, v) }

// Emulated returns the entry that release binary runs with when it emulates
// an earlier release.
func (g Gate) Emulated(binary, emulated Version) (Spec, bool) {
	if !g.Removed.IsZero() && !binary.Before(g.Removed) ||
		slices.ContainsFunc(g.Absent, func(s Span) bool { return s.Contains(binary) }) {
		return Spec{}, false
	}
	return inForce(g.Specs, emulated)
}

// Current returns the last entry, leaving aside those that wait on a minimum
// compatibility version. It reports false for a removed gate.
func (g Gate) Current() (Spec, bool) {
	if !g.Removed.IsZero() || len(g.Specs) == 0 {
		return Spec{}, false
	}
	return inForce(g.Specs, cmp.Or(g.AsOf, g.Specs[len(g.Specs)-1].Version))
}

// inForce follows component-base: a program stays compatible with the release
// before v, and an entry inherits the wait of the one before it.
func inForce(specs []Spec, v Version) (found Spec, ok bool) {
	var waitsFor Version
	for _, spec := range specs {
		if !spec.MinCompatibilityVersion.IsZero() {
			waitsFor = spec.MinCompatibilityVersion
		}
		if !v.Before(spec.Version) && !v.AddMinor(-1).Before(waitsFor) {
			found, ok = spec, true
		}
	}
	return found, ok
}

// DependsOn names the gates that g needs in release v, or today if v is zero.
func (g Gate) DependsOn(v Version) []string {
	names := []string{}
	for _, dependency := range g.Dependencies {
		if v.IsZero() && dependency.Span.Until.IsZero() || !v.IsZero() && dependency.Span.Contains(v) {
			names = append(names, dependency.Name)
		}
	}
	return names
}

// Versioned reports whether the gate's entries carry versions.
func (g Gate) Versioned() bool {
	return slices.ContainsFunc(g.Specs, func(s Spec) bool { return !s.Version.IsZero() })
}
