package featuregates

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/featuregate"
)

// Register adds the gates that have not been removed, and their dependencies,
// to a component-base gate. It returns whatever that library refuses.
//
// A registry that was compiled from several releases may hold steps that the
// library refuses, such as a move from beta back to alpha. Such a gate gets the
// entries that lead up to its state at the target's emulation version, as far
// back as the library allows.
func (r Registry) Register(target featuregate.MutableVersionedFeatureGate) error {
	emulated := MajorMinor(target.EmulationVersion().Major(), target.EmulationVersion().Minor())
	dependencies := map[featuregate.Feature][]featuregate.Feature{}
	for _, gate := range r.Gates {
		if !gate.Removed.IsZero() {
			continue
		}
		fromHistory := len(r.Releases) > 0 || !gate.AsOf.IsZero()
		if fromHistory {
			gate.Specs = gate.declarableSpecs(emulated)
		}
		if err := gate.register(target); err != nil {
			return err
		}
		name := featuregate.Feature(gate.Name)
		for _, needed := range gate.DependsOn(Version{}) {
			dependencies[name] = append(dependencies[name], featuregate.Feature(needed))
		}
	}
	return target.AddDependencies(dependencies)
}

// declarableSpecs returns all of the gate's entries if the library accepts them.
// Otherwise it keeps those up to a version, and drops the oldest one by one until
// the library accepts the rest.
func (g Gate) declarableSpecs(at Version) []Spec {
	if g.isAccepted() {
		return g.Specs
	}
	past := slices.DeleteFunc(slices.Clone(g.Specs), func(spec Spec) bool { return at.Before(spec.Version) })
	for start := range past {
		g.Specs = slices.Clone(past[start:])
		if first := &g.Specs[0]; first.Stage == Deprecated {
			// The library lets a gate start out deprecated only in minor version 0.
			first.Version = MajorMinor(first.Version.Major(), 0)
		}
		if g.isAccepted() {
			return g.Specs
		}
	}
	return past
}

// isAccepted reports whether the gate registers with a fresh instance of the library.
func (g Gate) isAccepted() bool {
	return g.register(featuregate.NewVersionedFeatureGate(version.MajorMinor(1, 1))) == nil
}

func (g Gate) register(target featuregate.MutableVersionedFeatureGate) error {
	var specs featuregate.VersionedSpecs
	for _, spec := range g.Specs {
		converted, ok := spec.library()
		if !ok {
			return fmt.Errorf("feature %q has the unknown stage %q", g.Name, spec.Stage)
		}
		specs = append(specs, converted)
	}
	name := featuregate.Feature(g.Name)
	if len(specs) == 1 && !g.Versioned() {
		return target.Add(map[featuregate.Feature]featuregate.FeatureSpec{name: specs[0]})
	}
	return target.AddVersioned(map[featuregate.Feature]featuregate.VersionedSpecs{name: specs})
}

// library converts the entry to component-base's type. It reports false for an unknown stage.
func (s Spec) library() (featuregate.FeatureSpec, bool) {
	converted := featuregate.FeatureSpec{
		Default:                 s.Default,
		LockToDefault:           s.Locked,
		Version:                 s.Version.library(),
		MinCompatibilityVersion: s.MinCompatibilityVersion.library(),
	}
	switch s.Stage {
	case Alpha:
		converted.PreRelease = featuregate.Alpha
	case Beta:
		converted.PreRelease = featuregate.Beta
	case GA, "": // the library has no way to say "none"
		converted.PreRelease = featuregate.GA
	case Deprecated:
		converted.PreRelease = featuregate.Deprecated
	default:
		return featuregate.FeatureSpec{}, false
	}
	return converted, true
}

// library converts the version to the type that component-base uses, where nil means none.
func (v Version) library() *version.Version {
	if !v.set {
		return nil
	}
	return version.MajorMinor(v.major, v.minor)
}
