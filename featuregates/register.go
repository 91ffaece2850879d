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
// A history records steps that no source may declare today, such as a move
// from beta back to alpha. Such a gate gets the entries that lead up to its
// state at the target's emulation version, as far back as the library allows.
func (r Registry) Register(target featuregate.MutableVersionedFeatureGate) error {
	emulated := MajorMinor(target.EmulationVersion().Major(), target.EmulationVersion().Minor())
	dependencies := map[featuregate.Feature][]featuregate.Feature{}
	for _, gate := range r.Gates {
		if !gate.Removed.IsZero() {
			continue
		}
		if r.Releases != nil || !gate.AsOf.IsZero() {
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

// declarableSpecs returns the part of a gate's life that the library accepts,
// and that holds its state at a version.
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

func (g Gate) isAccepted() bool {
	return g.register(featuregate.NewVersionedFeatureGate(version.MajorMinor(1, 1))) == nil
}

func (g Gate) register(target featuregate.MutableVersionedFeatureGate) error {
	var specs featuregate.VersionedSpecs
	for _, spec := range g.Specs {
		converted := featuregate.FeatureSpec{
			Default:                 spec.Default,
			LockToDefault:           spec.Locked,
			Version:                 spec.Version.library(),
			MinCompatibilityVersion: spec.MinCompatibilityVersion.library(),
		}
		switch spec.Stage {
		case Alpha:
			converted.PreRelease = featuregate.Alpha
		case Beta:
			converted.PreRelease = featuregate.Beta
		case GA:
			converted.PreRelease = featuregate.GA
		case Deprecated:
			converted.PreRelease = featuregate.Deprecated
		default:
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

func (v Version) library() *version.Version {
	if !v.set {
		return nil
	}
	return version.MajorMinor(v.major, v.minor)
}
