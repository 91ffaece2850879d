package gaterules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var invalidDependency = rule{
	Rule: lint.Rule{
		Name:     "invalid-dependency",
		Severity: lint.Error,
		Summary:  "A gate depends on one that is unknown, less stable, off or unlocked, or on itself.",
		Doc:      "This is what `AddDependencies` refuses, checked at the versions of both gates: the library misses a dependency that turns off later.",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, edge := range in.Head.Dependencies {
			if fault := edgeFault(in, edge); fault != "" {
				pass.Report(finding(edge.Gate, edge.Span, "%s", fault))
			}
		}
	},
}

// edgeFault says what is wrong with one dependency, or "" if nothing is.
func edgeFault(in *input, edge decl.Dependency) string {
	gate, hasGate := in.gates.find(edge.Gate)
	needed, hasNeeded := in.gates.find(edge.Needs)
	switch {
	case !hasGate:
		return unregistered(in, edge, edge.Gate)
	case edge.Needs == "":
		return ""
	case !hasNeeded:
		return unregistered(in, edge, edge.Needs)
	case dependsOn(in.gates, edge.Needs, edge.Gate, map[string]bool{}):
		return fmt.Sprintf("%s depends on itself through %s; break the cycle", edge.Gate, edge.Needs)
	}
	fault := stateFault(gate.Gate, needed.Gate)
	if fault == "" {
		fault = libraryFault(gate.Gate, needed.Gate)
	}
	if fault == "" {
		return ""
	}
	return fault + "; change one of the gates, or remove the dependency"
}

// unregistered stays quiet where the gate may be declared somewhere that was not read.
func unregistered(in *input, edge decl.Dependency, name string) string {
	if edge.Foreign || in.Head.Unreadable(featuregates.Gate{Name: name, File: edge.Start.Filename}) {
		return ""
	}
	return fmt.Sprintf("the dependencies name %s, which is not a registered gate; register it, or remove the dependency", name)
}

func dependsOn(gates gateList, gate, target string, seen map[string]bool) bool {
	if gate == target {
		return true
	}
	if seen[gate] {
		return false
	}
	seen[gate] = true
	d, _ := gates.find(gate)
	return slices.ContainsFunc(d.DependsOn(featuregates.Version{}), func(next string) bool {
		return dependsOn(gates, next, target, seen)
	})
}

// stateFault looks for a version in which a gate has gone further than one that it needs.
func stateFault(gate, needed featuregates.Gate) string {
	for _, entry := range slices.Concat(gate.Specs, needed.Specs) {
		version := entry.Version
		own, exists := gate.At(version)
		if !exists || version.IsZero() && (gate.Versioned() || needed.Versioned()) {
			continue
		}
		other, otherExists := needed.At(version)
		if !outruns(own, other) {
			continue
		}
		state := "does not exist yet"
		if otherExists {
			state = "is " + other.State()
		}
		fault := fmt.Sprintf("%s is %s but depends on %s, which %s", gate.Name, own.State(), needed.Name, state)
		if version.IsZero() {
			return fault
		}
		return fmt.Sprintf("in %s, %s", version, fault)
	}
	return ""
}

func outruns(own, needed featuregates.Spec) bool {
	// A gate that does not exist yet has no stage, and the library ranks it with alpha.
	stability := map[featuregates.Stage]int{featuregates.Deprecated: 0, "": 1, featuregates.Alpha: 1, featuregates.Beta: 2, featuregates.GA: 3}
	return stability[own.Stage] > stability[needed.Stage] || own.Default && !needed.Default || own.Locked && !needed.Locked
}

// libraryFault asks the library, which also judges entries that wait on a minimum compatibility version.
func libraryFault(gate, needed featuregates.Gate) string {
	gate.Dependencies = nil
	needed.Dependencies = nil
	if register(gate, needed) != nil {
		return "" // a fault of the entries themselves
	}
	gate.Dependencies = []featuregates.Dependency{{Name: needed.Name}}
	if err := register(gate, needed); err != nil {
		return strings.TrimSpace(err.Error())
	}
	return ""
}
