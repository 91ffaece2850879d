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
	lastStage := len(stages) - 1
	minor := rapid.IntRange(0, 4).Draw(t, "minor")
	stage := pick(t, []int{0, 0, 1, 1, 2, 3}, lastStage)
	locked := false
	var specs []featuregates.Spec
	for range rapid.IntRange(1, 4).Draw(t, "entries") {
		spec := featuregates.Spec{
			Version: V(minor),
			Stage:   stages[stage],
			Default: rapid.Bool().Draw(t, "default"),
			Locked:  locked,
		}
		specs = append(specs, spec)
		if sometimes(t) {
			// A second entry for the same version flips the default from some compatibility version on.
			spec.Default = !spec.Default
			spec.MinCompatibilityVersion = V(pick(t, []int{minor, minor, minor - 1, minor - 2, minor + 1}, Newest))
			specs = append(specs, spec)
		}
		minor = pick(t, []int{minor + 1, minor + 1, minor + 2, minor + 1, minor, minor - 1}, Newest)
		stage = pick(t, []int{stage + 1, stage + 1, stage, stage + 1, stage - 1}, lastStage)
		if sometimes(t) {
			locked = !locked
		}
	}
	return specs
}

// pick draws one of the choices, and keeps it between 0 and highest. Repeating a choice makes it likelier.
func pick(t *rapid.T, choices []int, highest int) int {
	choice := rapid.SampledFrom(choices).Draw(t, "step")
	return min(max(choice, 0), highest)
}

// sometimes is true about one time in four.
func sometimes(t *rapid.T) bool {
	return rapid.SampledFrom([]bool{false, false, false, true}).Draw(t, "step")
}

// Registry draws gates whose lifecycles component-base accepts, with no dependencies.
func Registry(t *rapid.T) featuregates.Registry {
	var registry featuregates.Registry
	for i := range rapid.IntRange(1, 5).Draw(t, "gates") {
		gate := featuregates.Gate{Name: fmt.Sprintf("Gate%d", i), Specs: Specs(t)}
		for len(gate.Specs) > 0 && !libraryAccepts(gate) {
			gate.Specs = gate.Specs[:len(gate.Specs)-1]
		}
		if len(gate.Specs) == 0 {
			gate.Specs = []featuregates.Spec{{Version: V(1), Stage: featuregates.Beta, Default: true}}
		}
		registry.Gates = append(registry.Gates, gate)
	}
	return registry
}

func libraryAccepts(gate featuregates.Gate) bool {
	alone := featuregates.Registry{Gates: []featuregates.Gate{gate}}
	return alone.Register(Library(Newest)) == nil
}

// AddDependency draws one more dependency, sound or not, and returns a registry with it.
func AddDependency(t *rapid.T, registry featuregates.Registry) featuregates.Registry {
	gates := slices.Clone(registry.Gates)
	gate := &gates[rapid.IntRange(0, len(gates)-1).Draw(t, "gate")]
	needs := featuregates.Dependency{Name: rapid.SampledFrom(registry.Names()).Draw(t, "needs")}
	gate.Dependencies = append(slices.Clone(gate.Dependencies), needs)
	return featuregates.Registry{Gates: gates}
}
