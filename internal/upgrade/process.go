package upgrade

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
)

// process is one program starting at the new version. It is all that a rule is told.
type process struct {
	*catalog
	behaviour
	group settings.Group
	// settings has the last value given to each gate, in the order of the file.
	settings []settings.Setting
	// partial is set if a template fills in some of the settings.
	partial bool
	// others are settings that may reach the program from elsewhere.
	others []settings.Setting
	// ifOurs are the errors that a program of unknown kind would have if it were a component.
	ifOurs []lint.Finding
}

func (c *catalog) newProcess(g settings.Group, all []settings.Group) *process {
	p := &process{catalog: c, group: g, partial: slices.ContainsFunc(g.Settings, settings.Setting.IsTemplate)}
	for i, setting := range g.Settings {
		// A value that does not parse stops the program even if a later one overrides it.
		_, valid := setting.On()
		_, overridden := find(g.Settings[i+1:], setting.Gate)
		if c.whyNotJudged(g, setting) == "" && (!overridden || !valid) {
			p.settings = append(p.settings, setting)
		}
	}
	var versions []settings.Setting
	for _, other := range all {
		isItself := other.IsPart && slices.Equal(other.Settings, g.Settings) && slices.Equal(other.Versions, g.Versions)
		if isItself || !reaches(other, g) {
			continue
		}
		p.others = append(p.others, other.Settings...)
		// A version in another file may be another cluster's, and would then hide an error.
		if other.File == g.File {
			versions = append(versions, other.Versions...)
		}
	}
	p.behaviour = c.behaviourOf(g.Program, slices.Concat(versions, g.Versions))
	return p
}

// reaches reports whether a group's settings may go to the program of another group too.
func reaches(g, other settings.Group) bool {
	if g.File == "" || other.File == "" {
		return false
	}
	if g.Program == other.Program {
		areParts := g.Program != "" && g.IsPart && other.IsPart && g.File == other.File
		return areParts || g.FromConfig != other.FromConfig // a kubelet has both flags and a file
	}
	// A kind cluster adds its gates to every patch.
	return g.Program == settings.EveryComponent && !g.Alone && g.File == other.File
}

// known is a setting of a gate that the new version has.
type known struct {
	settings.Setting
	gate featuregates.Gate
	spec featuregates.Spec
	on   bool
}

func (p *process) knownSettings() []known {
	var found []known
	for _, setting := range p.settings {
		gate := p.gates[setting.Gate]
		spec, exists := p.specOf(gate, p.behaviour)
		if on, valid := setting.On(); exists && valid {
			found = append(found, known{Setting: setting, gate: gate, spec: spec, on: on})
		}
	}
	return found
}

func find(all []settings.Setting, gate string) (settings.Setting, bool) {
	for _, setting := range slices.Backward(all) {
		if setting.Gate == gate {
			return setting, true
		}
	}
	return settings.Setting{}, false
}

// blanket returns the AllAlpha or AllBeta setting that covers a stage.
func blanket(all []settings.Setting, stage featuregates.Stage) (settings.Setting, bool) {
	if stage != featuregates.Alpha && stage != featuregates.Beta {
		return settings.Setting{}, false
	}
	return find(all, "All"+string(stage))
}

// value returns whether a gate is on, and the setting that decides it, if one does.
func (p *process) value(gate featuregates.Gate, settings []settings.Setting) (on bool, by *settings.Setting) {
	spec, exists := p.specOf(gate, p.behaviour)
	setting, isSet := find(settings, gate.Name)
	if !exists || isSet && spec.Locked {
		return spec.Default, nil // other rules report such a setting
	}
	if !isSet {
		setting, isSet = blanket(settings, spec.Stage)
	}
	if on, valid := setting.On(); isSet && valid {
		return on, &setting
	}
	return spec.Default, nil
}

// since returns the entry from which something has held of a gate, without a break, up to a version.
func since(gate featuregates.Gate, upTo featuregates.Version, holds func(featuregates.Spec) bool) featuregates.Spec {
	first := featuregates.Spec{Version: upTo}
	for _, spec := range slices.Backward(gate.Specs) {
		if upTo.Before(spec.Version) {
			continue
		}
		if !holds(spec) {
			break
		}
		spec.Version = cmp.Or(spec.Version, first.Version)
		first = spec
	}
	return first
}

// defaultSince returns the entry from which a gate has had the default that it has in a later version.
func defaultSince(gate featuregates.Gate, upTo featuregates.Version, on bool) featuregates.Spec {
	return since(gate, upTo, func(spec featuregates.Spec) bool { return spec.Default == on })
}
