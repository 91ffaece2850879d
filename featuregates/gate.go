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
	Syntax       Syntax
	// Removed is the first release without the gate. It is zero if the gate still exists.
	Removed Version
	// Absent lists the releases before Removed that lacked the gate although an
	// entry covers them. This happens when an entry is backdated, or when a gate
	// is taken out and put back.
	Absent []Span
	// AsOf is the release given to [Registry.At], in a gate that it returned. Otherwise it is zero.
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
	return g.Compatible(binary, emulated, emulated.AddMinor(-1))
}

// Compatible is [Gate.Emulated] for a program that is given a minimum
// compatibility version. By default that is the release before the emulated one.
func (g Gate) Compatible(binary, emulated, minCompatibility Version) (Spec, bool) {
	removed := !g.Removed.IsZero() && !binary.Before(g.Removed)
	if removed || slices.ContainsFunc(g.Absent, func(s Span) bool { return s.Contains(binary) }) {
		return Spec{}, false
	}
	return inForce(g.Specs, emulated, minCompatibility)
}

// Current returns the last entry, leaving aside those that wait on a minimum
// compatibility version. It reports false for a removed gate.
func (g Gate) Current() (Spec, bool) {
	if !g.Removed.IsZero() || len(g.Specs) == 0 {
		return Spec{}, false
	}
	release := cmp.Or(g.AsOf, g.Specs[len(g.Specs)-1].Version)
	return inForce(g.Specs, release, release.AddMinor(-1))
}

// inForce returns the last entry that applies in release v. As in component-base,
// an entry with no minimum compatibility version inherits that of the entry before it.
func inForce(specs []Spec, v, compatibleWith Version) (found Spec, ok bool) {
	var minCompatibility Version
	for _, spec := range specs {
		if !spec.MinCompatibilityVersion.IsZero() {
			minCompatibility = spec.MinCompatibilityVersion
		}
		if v.Before(spec.Version) || compatibleWith.Before(minCompatibility) {
			continue
		}
		found, ok = spec, true
	}
	return found, ok
}

// DependsOn names the gates that g needs in release v, or today if v is zero.
func (g Gate) DependsOn(v Version) []string {
	names := []string{}
	for _, dependency := range g.Dependencies {
		if dependency.holdsIn(v) {
			names = append(names, dependency.Name)
		}
	}
	return names
}

// holdsIn reports whether release v enforces the dependency. A zero v means today.
func (d Dependency) holdsIn(v Version) bool {
	if v.IsZero() {
		return d.Span.Until.IsZero()
	}
	return d.Span.Contains(v)
}

// Versioned reports whether the gate's entries carry versions.
func (g Gate) Versioned() bool {
	return slices.ContainsFunc(g.Specs, func(s Spec) bool { return !s.Version.IsZero() })
}
