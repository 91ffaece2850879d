package gaterules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
)

var invalidDependency = rule{
	Rule: lint.Rule{
		Name: "invalid-dependency", Severity: lint.Error,
		Summary: "A gate depends on one that is unknown, less stable, off or unlocked, or on itself.",
		Doc:     "This is what `AddDependencies` refuses, checked at the versions of both gates: the library misses a dependency that turns off later.",
	},
	run: func(p *pass) {
		for _, edge := range p.tree.Dependencies {
			gate, hasGate := p.gates.find(edge.Gate)
			needed, hasNeeded := p.gates.find(edge.Needs)
			unknown := edge.Needs
			if !hasGate {
				unknown = edge.Gate
			}
			switch {
			case !hasGate || !hasNeeded && edge.Needs != "":
				if !edge.Foreign && !p.tree.Unreadable(featuregates.Gate{Name: unknown, File: edge.Start.Filename}) {
					p.reportf(edge.Gate, edge.Span, "the dependencies name %s, which is not a registered gate; register it, or remove the dependency", unknown)
				}
			case edge.Needs == "":
			case p.dependsOn(edge.Needs, edge.Gate, map[string]bool{}):
				p.reportf(edge.Gate, edge.Span, "%s depends on itself through %s; break the cycle", edge.Gate, edge.Needs)
			default:
				if fault := dependencyFault(gate.Gate, needed.Gate); fault != "" {
					p.reportf(edge.Gate, edge.Span, "%s; change one of the gates, or remove the dependency", fault)
				}
			}
		}
	},
}

func (p *pass) dependsOn(gate, target string, seen map[string]bool) bool {
	if gate == target || seen[gate] {
		return gate == target
	}
	seen[gate] = true
	d, _ := p.gates.find(gate)
	return slices.ContainsFunc(d.DependsOn(featuregates.Version{}), func(next string) bool { return p.dependsOn(next, target, seen) })
}

func dependencyFault(gate, needed featuregates.Gate) string {
	stability := map[featuregates.Stage]int{featuregates.Deprecated: 0, "": 1, featuregates.Alpha: 1, featuregates.Beta: 2, featuregates.GA: 3}
	for _, point := range slices.Concat(gate.Specs, needed.Specs) {
		own, exists := gate.At(point.Version)
		other, otherExists := needed.At(point.Version)
		if !exists || point.Version.IsZero() && (gate.Versioned() || needed.Versioned()) {
			continue
		}
		if stability[own.Stage] > stability[other.Stage] || own.Default && !other.Default || own.Locked && !other.Locked {
			state := "does not exist yet"
			if otherExists {
				state = "is " + other.State()
			}
			when := ""
			if !point.Version.IsZero() {
				when = "in " + point.Version.String() + ", "
			}
			return fmt.Sprintf("%s%s is %s but depends on %s, which %s", when, gate.Name, own.State(), needed.Name, state)
		}
	}
	// The library also judges entries that wait on a minimum compatibility version.
	gate.Dependencies, needed.Dependencies = nil, nil
	if register(gate, needed) != nil {
		return "" // a fault of the entries themselves
	}
	gate.Dependencies = []featuregates.Dependency{{Name: needed.Name}}
	if err := register(gate, needed); err != nil {
		return strings.TrimSpace(err.Error())
	}
	return ""
}
