package upgrade

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

type rule struct {
	lint.Rule
	run func(*process)
}

func all() []rule {
	return []rule{gateRemoved, gateLocked, gateUnknown, gateInvalid, gateDependency, gateDeprecated, gateNeedless}
}

// Rules describes every rule.
func Rules() []lint.Rule {
	var rules []lint.Rule
	for _, r := range all() {
		rules = append(rules, r.Rule)
	}
	return rules
}

// removedIn returns the release that took a gate out, if version lacks it for that reason.
func removedIn(gate featuregates.Gate, version featuregates.Version) featuregates.Version {
	for _, span := range append(slices.Clip(gate.Absent), featuregates.Span{Since: gate.Removed}) {
		if !span.Since.IsZero() && span.Contains(version) {
			return span.Since
		}
	}
	return featuregates.Version{}
}

var gateRemoved = rule{
	Rule: lint.Rule{
		Name: "gate-removed", Severity: lint.Error,
		Summary: "A setting names a gate that the new version no longer has.",
		Doc:     "The component exits at start-up, whatever the value. Emulating an older version does not bring the gate back.",
	},
	run: func(p *process) {
		for _, s := range p.settings {
			if removed := removedIn(p.gates[s.Gate], p.To); !removed.IsZero() {
				p.reportf(s, s.Gate, "%s was removed in %s, and a component that is given it will not start; delete the setting", s.Gate, removed)
			}
		}
	},
}

var gateLocked = rule{
	Rule: lint.Rule{
		Name: "gate-locked", Severity: lint.Error,
		Summary: "A setting gives a locked gate the other value.",
		Doc:     "The component exits at start-up. With `--emulated-version`, the lock is that of the emulated version.",
	},
	run: func(p *process) {
		for _, s := range p.knownSettings() {
			if s.spec.Locked && s.on != s.spec.Default {
				p.reportf(s.Setting, s.Gate, "%s is locked %s from %s, and a component that is given %s will not start; delete the setting, and prepare for the feature being %[2]s",
					s.Gate, english.OnOff(s.spec.Default), p.since(s.gate, s.spec.SameState), s.Value)
			}
		}
	},
}

var gateUnknown = rule{
	Rule: lint.Rule{
		Name: "gate-unknown", Severity: lint.Error,
		Summary: "A setting names a gate that the new version does not know.",
		Doc:     "It is misspelt, comes in a later version, or was removed before the registry begins. The component exits at start-up.",
	},
	run: func(p *process) {
		for _, s := range p.settings {
			gate, listed := p.gates[s.Gate]
			if _, exists := gate.Emulated(p.To, p.emulated); exists || isBlanket(s.Gate) || !removedIn(gate, p.To).IsZero() {
				continue
			}
			if listed {
				arrives := gate.Specs[0].Version
				if len(gate.Absent) > 0 && gate.Absent[0].Contains(p.To) {
					arrives = gate.Absent[0].Until
				}
				p.reportf(s, s.Gate, "%s does not exist in %s, so the component will not start; it comes in %s, so delete the setting until then", s.Gate, p.emulated, arrives)
				continue
			}
			advice := "delete the setting"
			if nearest, near := spelling.Suggest(s.Gate, p.namesNow); near {
				advice = "did you mean " + nearest + "?"
			} else if nearest != "" {
				advice = "delete the setting, or correct it: the nearest name is " + nearest
			}
			p.reportf(s, s.Gate, "%s is not a gate in %s, so the component will not start; %s", s.Gate, p.To, advice)
		}
	},
}

var gateInvalid = rule{
	Rule: lint.Rule{
		Name: "gate-invalid", Severity: lint.Error,
		Summary: "A setting's value is neither true nor false.",
		Doc:     "The component exits at start-up, in any version.",
	},
	run: func(p *process) {
		for _, s := range p.settings {
			if _, valid := s.on(); !valid {
				p.reportf(s, s.Gate, "%s is set to %q, so the component will not start in any version; write %[1]s=true or %[1]s=false", s.Gate, s.Value)
			}
		}
	},
}

var gateDependency = rule{
	Rule: lint.Rule{
		Name: "gate-dependency", Severity: lint.Error,
		Summary: "The settings leave a gate on while one that it depends on is off.",
		Doc:     "The component exits at start-up. Defaults, `AllAlpha` and `AllBeta` count.",
	},
	run: func(p *process) {
		if p.partial || len(p.settings) == 0 {
			return
		}
		combined := slices.Concat(p.others, p.settings)
		for _, gate := range p.Registry.Gates {
			for _, name := range gate.DependsOn(p.To) {
				needed, listed := p.gates[name]
				broken := func(settings []Setting) (at *Setting, is bool) {
					on, onBy := p.value(gate, settings)
					neededOn, offBy := p.value(needed, settings)
					return cmp.Or(onBy, offBy, &p.settings[0]), on && !neededOn
				}
				at, alone := broken(p.settings)
				if _, together := broken(combined); listed && alone && together {
					p.reportf(*at, gate.Name, "in %s, %s is on but needs %s, which is off, so the component will not start; set %[3]s=true, or %[2]s=false", p.To, gate.Name, name)
				}
			}
		}
	},
}

var gateDeprecated = rule{
	Rule: lint.Rule{
		Name: "gate-deprecated", Severity: lint.Warning,
		Summary: "A setting names a deprecated gate.",
		Doc:     "It works today, and will stop the component once the gate is removed.",
	},
	run: func(p *process) {
		isDeprecated := func(spec featuregates.Spec) bool { return spec.Stage == featuregates.Deprecated }
		for _, s := range p.knownSettings() {
			if isDeprecated(s.spec) && (!s.spec.Locked || s.on == s.spec.Default) {
				p.reportf(s.Setting, s.Gate, "%s is deprecated from %s; plan to do without the setting before the gate is removed", s.Gate, p.since(s.gate, isDeprecated))
			}
		}
	},
}

var gateNeedless = rule{
	Rule: lint.Rule{
		Name: "gate-needless", Severity: lint.Note,
		Summary: "A setting gives a gate the value that it now has by default.",
		Doc:     "Deleting it now spares a failure when the gate is removed. A setting that overrules `AllAlpha` or `AllBeta` is needed.",
	},
	run: func(p *process) {
		for _, s := range p.knownSettings() {
			without := slices.DeleteFunc(slices.Clone(p.settings), func(other Setting) bool { return other.Gate == s.Gate })
			if unset, _ := p.value(s.gate, slices.Concat(p.others, without)); s.on == s.spec.Default && s.on == unset {
				p.reportf(s.Setting, s.Gate, "%s is %s by default from %s; delete the setting once you are on %s", s.Gate, english.OnOff(s.on),
					p.since(s.gate, func(spec featuregates.Spec) bool { return spec.Default == s.on }), p.To)
			}
		}
	},
}
