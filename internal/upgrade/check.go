// Package upgrade works out what a new version does to the gates that a cluster sets.
package upgrade

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
)

// Input is an upgrade, and the settings that it meets.
type Input struct {
	Registry featuregates.Registry
	// Assumed are the gates of which the registry does not know what becomes in To.
	Assumed  []string
	From, To featuregates.Version
	// ToIsPatch is set if the target is a later patch of To, which may have gates that were backported.
	ToIsPatch bool
	// Given is what gatelog itself was told. Its versions go for each program that has none of its own.
	Given    settings.Group
	Groups   []settings.Group
	Observed []settings.Observation
	// Programs are judged whatever their gates look like.
	Programs []string
	// Foreign are the paths whose settings of unknown programs are not the registry's.
	Foreign          []string
	IsKubernetesGate func(name string) bool
	// Limits count for a registry of Kubernetes' gates.
	Limits     Limits
	Severities lint.Severities
}

// Result is what an upgrade does.
type Result struct {
	// From and To are the two versions, as the gates number them.
	From, To featuregates.Version
	Findings []lint.Finding
	Defaults []DefaultChange
	// Judged counts the settings that the rules saw.
	Judged   int
	Unjudged []Unjudged
	// Unseen are the gates that metrics show at their defaults, and that would stop a component if they were set so.
	Unseen []string
	// Undecided are the gates whose state in To the registry leaves open.
	Undecided []string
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
	if !c.ofKubernetes {
		c.Limits = Limits{}
	}
	return c
}

// Check runs every rule that is on, for each program that the registry can speak for.
func Check(in Input) Result {
	c := newCatalog(in)
	result := Result{From: in.From, To: in.To}
	all := append(slices.Clone(in.Groups), in.Given)
	for _, observed := range in.Observed {
		inferred := c.infer(observed)
		all = append(all, inferred.Group)
		result.Unjudged = append(result.Unjudged, inferred.unjudged...)
		result.Unseen = append(result.Unseen, inferred.unseen...)
	}
	for i := range all {
		all[i].Settings = c.inOwnSyntax(all[i].Settings)
	}
	groups, doubtful, unjudged := c.sortOut(all)
	for _, g := range doubtful {
		result.Findings = append(result.Findings, c.doubts(g)...)
	}
	for _, g := range groups {
		result.Findings = append(result.Findings, c.judge(g, groups)...)
	}
	result.Findings = distinct(result.Findings)
	result.Defaults = c.defaultChanges(groups)
	result.Undecided = slices.DeleteFunc(slices.Clone(c.names), func(name string) bool { return !c.isUndecided(name) })
	result.Judged = c.countJudged(groups)
	result.Unjudged = append(result.Unjudged, unjudged...)
	result.Unseen = slices.Compact(slices.Sorted(slices.Values(result.Unseen)))
	return result
}

// syntaxOf returns how a gate is set. For a name that the registry lacks, it takes the syntax of the registry's first gate.
func (c *catalog) syntaxOf(name string) featuregates.Syntax {
	gate, isListed := c.gates[name]
	if !isListed && len(c.Registry.Gates) > 0 {
		gate = c.Registry.Gates[0]
	}
	return gate.Syntax
}

func (c *catalog) inOwnSyntax(written []settings.Setting) []settings.Setting {
	read := slices.Clone(written)
	for i, setting := range read {
		read[i] = setting.In(c.syntaxOf(setting.Gate))
	}
	return read
}

// isUndecided reports whether the entry of a gate in the new version has a twin that says otherwise.
// Kubernetes' own list prints such a pair for an entry that depends on something which the list leaves out.
func (c *catalog) isUndecided(name string) bool {
	gate := c.gates[name]
	spec, exists := gate.At(c.To)
	return exists && slices.ContainsFunc(gate.Specs, func(other featuregates.Spec) bool {
		return other.Version == spec.Version && other.MinCompatibilityVersion == spec.MinCompatibilityVersion && !other.SameState(spec)
	})
}

// judge runs the rules on a group. Settings for every component must suit
// both those that emulate an earlier version and those that cannot.
func (c *catalog) judge(g settings.Group, groups []settings.Group) []lint.Finding {
	p := c.newProcess(g, groups)
	findings := lint.Run(all(), p, c.Severities).Findings
	mayReachNodes := c.ofKubernetes && cmp.Or(g.Program, settings.EveryComponent) == settings.EveryComponent && g.File != "" && g.Versions == nil
	if !mayReachNodes || p.behaviour == c.plainBehaviour() {
		return findings
	}
	p.behaviour = c.plainBehaviour()
	onNodes := lint.Run(all(), p, c.Severities).Findings
	return slices.Concat(needlessOnlyIfAgreed(findings, onNodes), needlessOnlyIfAgreed(onNodes, findings))
}

// needlessOnlyIfAgreed leaves out the findings that call a setting needless, unless the others say so too.
func needlessOnlyIfAgreed(findings, others []lint.Finding) []lint.Finding {
	var kept []lint.Finding
	for _, f := range findings {
		agrees := func(other lint.Finding) bool { return other.Rule == f.Rule && other.Gate == f.Gate }
		if f.Rule != gateNeedless.Name || slices.ContainsFunc(others, agrees) {
			kept = append(kept, f)
		}
	}
	return kept
}

// distinct sorts findings, and keeps one of those that a setting has for several programs.
func distinct(findings []lint.Finding) []lint.Finding {
	lint.Sort(findings)
	seen := map[string]bool{}
	return slices.DeleteFunc(findings, func(f lint.Finding) bool {
		identity := f.Where() + f.Message
		isRepeat := seen[identity]
		seen[identity] = true
		return isRepeat
	})
}
