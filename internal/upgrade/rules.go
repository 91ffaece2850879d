package upgrade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

type rule = lint.Check[*process]

func all() []rule {
	return []rule{gateRemoved, gateLocked, gateUnknown, gateInvalid, gatePrefix, gateDependency, gateDeprecated, gateNeedless, emulationRefused, gateDoubtful}
}

// Rules describes every rule.
func Rules() []lint.Rule { return lint.Describe(all()) }

// finding returns one about a setting, where it is written.
func finding(s settings.Setting, format string, args ...any) lint.Finding {
	return lint.Finding{
		Gate:      s.Gate,
		Message:   fmt.Sprintf(format, args...),
		File:      s.File,
		Line:      s.Line,
		Column:    s.Column,
		EndColumn: s.Column + len(s.Gate),
		Source:    s.Source,
	}
}

var gateRemoved = rule{
	Rule: lint.Rule{
		Name:     "gate-removed",
		Severity: lint.Error,
		Summary:  "A setting names a gate that the new version no longer has.",
		Doc:      "The component exits at start-up, whatever the value. Emulating an older version does not bring the gate back.",
	},
	Run: func(p *process, pass *lint.Pass) {
		for _, s := range p.settings {
			switch removed := removedIn(p.gates[s.Gate], p.To); {
			case removed.IsZero():
			case p.group.Lenient != "":
				pass.Report(finding(s, "%s was removed in %s, so %s will ignore the setting; delete it", s.Gate, removed, p.group.Lenient))
			default:
				pass.Report(finding(s, "%s was removed in %s, and a component that is given it will not start; delete the setting", s.Gate, removed))
			}
		}
	},
}

// removedIn returns the release that took a gate out, if version lacks it for that reason.
func removedIn(gate featuregates.Gate, version featuregates.Version) featuregates.Version {
	gaps := append(slices.Clone(gate.Absent), featuregates.Span{Since: gate.Removed})
	for _, gap := range gaps {
		if !gap.Since.IsZero() && gap.Contains(version) {
			return gap.Since
		}
	}
	return featuregates.Version{}
}

var gateLocked = rule{
	Rule: lint.Rule{
		Name:     "gate-locked",
		Severity: lint.Error,
		Summary:  "A setting gives a locked gate the other value.",
		Doc:      "The component exits at start-up. With `--emulated-version`, the lock is that of the emulated version.",
	},
	Run: func(p *process, pass *lint.Pass) {
		for _, s := range p.knownSettings() {
			if !s.spec.Locked || s.on == s.spec.Default {
				continue
			}
			locked := since(s.gate, p.emulated, s.spec.SameState).Since()
			pass.Report(finding(s.Setting, "%s is locked %s from %s, and a component that is given %s will not start; "+
				"delete the setting, and prepare for the feature being %[2]s", s.Gate, english.OnOff(s.spec.Default), locked, s.written()))
		}
	},
}

// written returns the value as the setting has it.
func (s known) written() string {
	if s.Sign != "" {
		return s.Sign + s.Gate
	}
	return s.Value
}

var gateUnknown = rule{
	Rule: lint.Rule{
		Name:     "gate-unknown",
		Severity: lint.Error,
		Summary:  "A setting names a gate that the new version does not know.",
		Doc: "It is misspelt, comes in a later version, or was removed before the registry begins. The component exits at start-up. " +
			"If `--to` is a patch release, a gate of a later version is only a warning, since it may have been backported.",
	},
	Run: func(p *process, pass *lint.Pass) {
		for _, s := range p.settings {
			gate, listed := p.gates[s.Gate]
			_, exists := p.specOf(gate, p.behaviour)
			switch {
			case exists, decl.IsBlanket(s.Gate), !removedIn(gate, p.To).IsZero():
			case listed && p.group.Lenient != "":
				pass.Report(finding(s, "%s comes in %s, so until then %s will ignore the setting; delete it", s.Gate, arrival(gate, p.To), p.group.Lenient))
			case listed && p.ToIsPatch && !slices.Contains(p.namesNow, s.Gate):
				f := finding(s, "%s comes in %s, and is in a patch of %s only if it was backported; check that patch's release notes, "+
					"since the component will not start without the gate", s.Gate, arrival(gate, p.To), p.To)
				f.Severity = lint.Warning
				pass.Report(f)
			case listed:
				pass.Report(finding(s, "%s does not exist in %s, so the component will not start; it comes in %s, so delete the setting until then",
					s.Gate, p.emulated, arrival(gate, p.To)))
			default:
				pass.Report(finding(s, "%s is not a gate in %s, so the component will not start; %s", s.Gate, p.To, nameAdvice(s.Gate, p.namesNow)))
			}
		}
	},
}

// arrival returns the first release that has a gate which version still lacks.
func arrival(gate featuregates.Gate, version featuregates.Version) featuregates.Version {
	if len(gate.Absent) > 0 && gate.Absent[0].Contains(version) {
		return gate.Absent[0].Until
	}
	return gate.Specs[0].Version
}

func nameAdvice(name string, known []string) string {
	nearest, isNear := spelling.Suggest(name, known)
	switch {
	case isNear:
		return "did you mean " + nearest + "?"
	case nearest != "":
		return "delete the setting, or correct it: the nearest name is " + nearest
	}
	return "delete the setting"
}

var gateInvalid = rule{
	Rule: lint.Rule{
		Name:     "gate-invalid",
		Severity: lint.Error,
		Summary:  "A setting's value is neither true nor false, or it has a value where the gates take `+name` and `-name`.",
		Doc:      "The component exits at start-up, in any version.",
	},
	Run: func(p *process, pass *lint.Pass) {
		for _, s := range p.settings {
			_, valid := s.On()
			switch {
			case p.syntaxOf(s.Gate) == featuregates.Signed && s.Sign == "" && !p.group.FromConfig:
				pass.Report(finding(s, "%s is given the value %q, so the program will not start in any version; write +%[1]s or -%[1]s", s.Gate, s.Value))
			case !valid:
				pass.Report(finding(s, "%s is set to %q, so the component will not start in any version; write %[1]s=true or %[1]s=false", s.Gate, s.Value))
			}
		}
	},
}

var gateDependency = rule{
	Rule: lint.Rule{
		Name:     "gate-dependency",
		Severity: lint.Error,
		Summary:  "The settings leave a gate on while one that it depends on is off.",
		Doc:      "The component exits at start-up. Defaults, `AllAlpha` and `AllBeta` count.",
	},
	Run: func(p *process, pass *lint.Pass) {
		if p.partial || len(p.settings) == 0 {
			return
		}
		combined := slices.Concat(p.others, p.settings)
		for _, gate := range p.Registry.Gates {
			for _, name := range gate.DependsOn(p.To) {
				needed, listed := p.gates[name]
				cause, brokenAlone := p.breaks(p.settings, gate, needed)
				_, brokenTogether := p.breaks(combined, gate, needed)
				if !listed || !brokenAlone || !brokenTogether || p.isUndecided(name) || p.isUndecided(gate.Name) {
					continue
				}
				f := finding(cause, "in %s, %s is on but needs %s, which is off, so the component will not start; set %[3]s=true, or %[2]s=false", p.To, gate.Name, name)
				f.Gate = gate.Name
				pass.Report(f)
			}
		}
	},
}

// breaks reports whether some settings leave a gate on and one that it needs off, and which setting is most to blame.
func (p *process) breaks(settings []settings.Setting, gate, needed featuregates.Gate) (cause settings.Setting, broken bool) {
	on, turnedOnBy := p.value(gate, settings)
	neededOn, turnedOffBy := p.value(needed, settings)
	return *cmp.Or(turnedOnBy, turnedOffBy, &settings[0]), on && !neededOn
}

var gateDeprecated = rule{
	Rule: lint.Rule{
		Name:     "gate-deprecated",
		Severity: lint.Warning,
		Summary:  "A setting names a deprecated gate.",
		Doc:      "It works today, and will stop the component once the gate is removed.",
	},
	Run: func(p *process, pass *lint.Pass) {
		isDeprecated := func(spec featuregates.Spec) bool { return spec.Stage == featuregates.Deprecated }
		for _, s := range p.knownSettings() {
			breaksLock := s.spec.Locked && s.on != s.spec.Default // gate-locked reports that
			if isDeprecated(s.spec) && !breaksLock {
				deprecated := since(s.gate, p.emulated, isDeprecated).Since()
				pass.Report(finding(s.Setting, "%s is deprecated from %s; plan to do without the setting before the gate is removed", s.Gate, deprecated))
			}
		}
	},
}

var gateNeedless = rule{
	Rule: lint.Rule{
		Name:     "gate-needless",
		Severity: lint.Note,
		Summary:  "A setting gives a gate the value that it now has by default.",
		Doc:      "Deleting it now spares a failure when the gate is removed. A setting that overrules `AllAlpha` or `AllBeta` is needed.",
	},
	Run: func(p *process, pass *lint.Pass) {
		for _, s := range p.knownSettings() {
			rest := slices.DeleteFunc(slices.Clone(p.settings), func(other settings.Setting) bool { return other.Gate == s.Gate })
			onWithout, _ := p.value(s.gate, slices.Concat(p.others, rest))
			if s.on == s.spec.Default && s.on == onWithout {
				pass.Report(finding(s.Setting, "%s is %s by default from %s; delete the setting once you are on %s",
					s.Gate, english.OnOff(s.on), defaultSince(s.gate, p.emulated, s.on).Since(), p.To))
			}
		}
	},
}
