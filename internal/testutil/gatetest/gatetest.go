// Package gatetest makes up gates for tests.
package gatetest

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/featuregate"
	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/featuregates"
)

// Newest is the last minor version, of major 1, that the entries reach.
const Newest = 9

// V returns version 1.minor.
func V(minor int) featuregates.Version { return featuregates.MajorMinor(1, uint(minor)) }

// Library returns an empty component-base gate at version 1.minor.
func Library(minor int) featuregate.MutableVersionedFeatureGate {
	return featuregate.NewVersionedFeatureGate(version.MajorMinor(1, uint(minor)))
}

// Specs draws a lifecycle that is usually sound, and sometimes wrong in any way.
func Specs(t *rapid.T) []featuregates.Spec {
	stages := []featuregates.Stage{featuregates.Alpha, featuregates.Beta, featuregates.GA, featuregates.Deprecated}
	between := func(low, high int, choices ...int) int {
		return min(max(rapid.SampledFrom(choices).Draw(t, "step"), low), high)
	}
	var specs []featuregates.Spec
	minor, stage, locked := rapid.IntRange(0, 4).Draw(t, "minor"), between(0, 3, 0, 0, 1, 1, 2, 3), false
	for range rapid.IntRange(1, 4).Draw(t, "entries") {
		spec := featuregates.Spec{Version: V(minor), Stage: stages[stage], Default: rapid.Bool().Draw(t, "default"), Locked: locked}
		specs = append(specs, spec)
		if between(0, 1, 0, 0, 0, 1) == 1 {
			spec.Default, spec.MinCompatibilityVersion = !spec.Default, V(between(0, Newest, minor, minor, minor-1, minor-2, minor+1))
			specs = append(specs, spec)
		}
		minor = between(0, Newest, minor+1, minor+1, minor+2, minor+1, minor, minor-1)
		stage = between(0, 3, stage+1, stage+1, stage, stage+1, stage-1)
		locked = locked != (between(0, 1, 0, 0, 0, 1) == 1)
	}
	return specs
}

// Registry draws gates whose lifecycles component-base accepts, with no dependencies.
func Registry(t *rapid.T) featuregates.Registry {
	var registry featuregates.Registry
	for i := range rapid.IntRange(1, 5).Draw(t, "gates") {
		gate := featuregates.Gate{Name: fmt.Sprintf("Gate%d", i), Specs: Specs(t)}
		for len(gate.Specs) > 0 && (featuregates.Registry{Gates: []featuregates.Gate{gate}}).Register(Library(Newest)) != nil {
			gate.Specs = gate.Specs[:len(gate.Specs)-1]
		}
		if len(gate.Specs) == 0 {
			gate.Specs = []featuregates.Spec{{Version: V(1), Stage: featuregates.Beta, Default: true}}
		}
		registry.Gates = append(registry.Gates, gate)
	}
	return registry
}

// AddDependency draws one more dependency, sound or not, and returns a registry with it.
func AddDependency(t *rapid.T, registry featuregates.Registry) featuregates.Registry {
	gates := slices.Clone(registry.Gates)
	gate := &gates[rapid.IntRange(0, len(gates)-1).Draw(t, "gate")]
	gate.Dependencies = append(slices.Clip(gate.Dependencies), featuregates.Dependency{Name: rapid.SampledFrom(registry.Names()).Draw(t, "needs")})
	return featuregates.Registry{Gates: gates}
}
