package featuregates

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/featuregate"
)

// Register adds the gates that have not been removed, and their dependencies,
// to a component-base gate. It returns whatever that library refuses.
func (r Registry) Register(target featuregate.MutableVersionedFeatureGate) error {
	dependencies := map[featuregate.Feature][]featuregate.Feature{}
	for _, gate := range r.Gates {
		if !gate.Removed.IsZero() {
			continue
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
