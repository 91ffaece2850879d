package upgrade

import (
	"cmp"
	"fmt"
	"slices"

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
	Findings []lint.Finding
	Defaults []DefaultChange
	Unjudged []Unjudged
}

type checker struct {
	Input
	// ofKubernetes tells a registry of Kubernetes' gates from a project's own.
	ofKubernetes bool
	gates        map[string]featuregates.Gate
	// names are all the registry's, and namesNow those that the new version has.
	names, namesNow []string
	rule            lint.Rule
	findings        []lint.Finding
}

// Check runs every rule that is on.
func Check(in Input) Result {
	c := &checker{Input: in, gates: map[string]featuregates.Gate{}, names: in.Registry.Names(), namesNow: in.Registry.At(in.To).Names()}
	for _, gate := range in.Registry.Gates {
		c.gates[gate.Name] = gate
	}
	shared := slices.DeleteFunc(in.Registry.Names(), func(name string) bool { return !in.IsKubernetesGate(name) })
	c.ofKubernetes = 2*len(shared) > len(in.Registry.Gates)
	groups, rest := c.sortOut(in.Groups)
	for _, g := range groups {
		p := c.newProcess(g, groups)
		for _, r := range all() {
			if c.rule = r.Rule; in.Severities.Enabled(r.Rule) {
				r.run(p)
			}
		}
	}
	lint.Sort(c.findings)
	return Result{Findings: c.findings, Defaults: c.defaultChanges(groups), Unjudged: rest}
}

// process is one program starting at the new version.
type process struct {
	*checker
	// settings has the last value given to each gate, in the order of the file.
	settings []Setting
	// partial is set if some settings are unknown, and others holds those that may reach it from elsewhere.
	partial  bool
	others   []Setting
	emulated featuregates.Version
}

func (c *checker) newProcess(g Group, all []Group) *process {
	p := &process{checker: c, emulated: cmp.Or(g.Emulated, c.Emulated, c.To), partial: slices.ContainsFunc(g.Settings, Setting.isTemplate)}
	if c.To.Before(p.emulated) {
		p.emulated = c.To
	}
	for i, setting := range g.Settings {
		_, valid := setting.on()
		if overridden := slices.ContainsFunc(g.Settings[i+1:], func(s Setting) bool { return s.Gate == setting.Gate }); setting.isJudged() && (!overridden || !valid) {
			p.settings = append(p.settings, setting)
		}
	}
	for _, other := range all {
		// A kubelet has flags and a file, and a kind cluster adds its gates to every patch.
		if other.Program == g.Program && other.FromConfig != g.FromConfig ||
			other.Program == everyComponent && g.Program != everyComponent && other.Settings[0].File == g.Settings[0].File {
			p.others = append(p.others, other.Settings...)
		}
	}
	return p
}

// known is a setting of a gate that the new version has.
type known struct {
	Setting
	gate featuregates.Gate
	spec featuregates.Spec
	on   bool
}

func (p *process) knownSettings() []known {
	var found []known
	for _, setting := range p.settings {
		gate := p.gates[setting.Gate]
		spec, exists := gate.Emulated(p.To, p.emulated)
		if on, valid := setting.on(); exists && valid {
			found = append(found, known{Setting: setting, gate: gate, spec: spec, on: on})
		}
	}
	return found
}

func find(settings []Setting, gate string) (Setting, bool) {
	for _, setting := range slices.Backward(settings) {
		if setting.Gate == gate {
			return setting, true
		}
	}
	return Setting{}, false
}

// blanket returns the AllAlpha or AllBeta setting that covers a stage.
func blanket(settings []Setting, stage featuregates.Stage) (Setting, bool) {
	if stage != featuregates.Alpha && stage != featuregates.Beta {
		return Setting{}, false
	}
	return find(settings, "All"+string(stage))
}

func isBlanket(gate string) bool { return gate == "AllAlpha" || gate == "AllBeta" }

// value returns whether a gate is on, and the setting that decides it, if one does.
func (p *process) value(gate featuregates.Gate, settings []Setting) (on bool, by *Setting) {
	spec, exists := gate.Emulated(p.To, p.emulated)
	setting, set := find(settings, gate.Name)
	if !set {
		setting, set = blanket(settings, spec.Stage)
	} else if spec.Locked {
		set = false // another rule's finding, if it differs
	}
	if on, valid := setting.on(); exists && set && valid {
		return on, &setting
	}
	return spec.Default, nil
}

// since returns the first version of the unbroken run, ending at the one emulated, in which something holds.
func (p *process) since(gate featuregates.Gate, holds func(featuregates.Spec) bool) featuregates.Version {
	first := p.emulated
	for _, spec := range slices.Backward(gate.Specs) {
		if p.emulated.Before(spec.Version) {
			continue
		} else if !holds(spec) {
			break
		}
		first = cmp.Or(spec.Version, first)
	}
	return first
}

func (p *process) reportf(at Setting, gate, format string, args ...any) {
	p.findings = append(p.findings, p.Severities.Stamp(p.rule, lint.Finding{
		Gate: gate, Message: fmt.Sprintf(format, args...),
		File: at.File, Line: at.Line, Column: at.Column, EndColumn: at.Column + len(at.Gate), Source: at.Source,
	}))
}
