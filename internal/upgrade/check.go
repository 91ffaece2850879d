package upgrade

import (
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
)

// Input is an upgrade, and the settings that it meets.
type Input struct {
	Registry featuregates.Registry
	From, To featuregates.Version
	// Emulated, if set, is the version that To is told to emulate, unless a group says otherwise.
	Emulated featuregates.Version
	Groups   []Group
	// Programs are judged whatever their gates look like.
	Programs         []string
	IsKubernetesGate func(name string) bool
	Severities       lint.Severities
}

// Result is what an upgrade does.
type Result struct {
	// From and To are the two versions, as the gates number them.
	From, To featuregates.Version
	Findings []lint.Finding
	Defaults []DefaultChange
	Unjudged []Unjudged
}

// catalog is the registry, with the views of it that the rules share.
type catalog struct {
	Input
	// ofKubernetes tells a registry of Kubernetes' gates from a project's own.
	ofKubernetes bool
	gates        map[string]featuregates.Gate
	// names are all the registry's, and namesNow those that the new version has.
	names, namesNow []string
}

func newCatalog(in Input) *catalog {
	c := &catalog{Input: in, gates: map[string]featuregates.Gate{}, names: in.Registry.Names(), namesNow: in.Registry.At(in.To).Names()}
	for _, gate := range in.Registry.Gates {
		c.gates[gate.Name] = gate
	}
	shared := 0
	for _, name := range c.names {
		if in.IsKubernetesGate(name) {
			shared++
		}
	}
	c.ofKubernetes = 2*shared > len(in.Registry.Gates)
	return c
}

// Check runs every rule that is on, for each program that the registry can speak for.
func Check(in Input) Result {
	c := newCatalog(in)
	groups, unjudged := c.sortOut(in.Groups)
	result := Result{Defaults: c.defaultChanges(groups), Unjudged: unjudged}
	for _, g := range groups {
		report := lint.Run(all(), c.newProcess(g, groups), in.Severities)
		result.Findings = append(result.Findings, report.Findings...)
	}
	lint.Sort(result.Findings)
	return result
}
