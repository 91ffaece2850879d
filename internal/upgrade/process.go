package upgrade

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// process is one program starting at the new version. It is all that a rule is told.
type process struct {
	*catalog
	// settings has the last value given to each gate, in the order of the file.
	settings []Setting
	// partial is set if a template hides some of the settings.
	partial bool
	// others are settings that may reach the program from elsewhere.
	others   []Setting
	emulated featuregates.Version
}

func (c *catalog) newProcess(g Group, all []Group) *process {
	p := &process{
		catalog:  c,
		emulated: cmp.Or(g.Emulated, c.Emulated, c.To),
		partial:  slices.ContainsFunc(g.Settings, Setting.isTemplate),
	}
	if c.To.Before(p.emulated) {
		p.emulated = c.To
	}
	for i, setting := range g.Settings {
		// A value that does not parse stops the program even if a later one overrides it.
		_, valid := setting.on()
		_, overridden := find(g.Settings[i+1:], setting.Gate)
		if setting.isJudged() && (!overridden || !valid) {
			p.settings = append(p.settings, setting)
		}
	}
	for _, other := range all {
		if other.reaches(g) {
			p.others = append(p.others, other.Settings...)
		}
	}
	return p
}

// reaches reports whether a group's settings may go to the program of another group too.
func (g Group) reaches(other Group) bool {
	if g.Program == other.Program {
		return g.FromConfig != other.FromConfig // a kubelet has both flags and a file
	}
	// A kind cluster adds its gates to every patch.
	return g.Program == everyComponent && g.Settings[0].File == other.Settings[0].File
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
	setting, isSet := find(settings, gate.Name)
	if !exists || isSet && spec.Locked {
		return spec.Default, nil // other rules report such a setting
	}
	if !isSet {
		setting, isSet = blanket(settings, spec.Stage)
	}
	if on, valid := setting.on(); isSet && valid {
		return on, &setting
	}
	return spec.Default, nil
}

// since returns the version from which something has held of a gate, without a break, up to a later one.
func since(gate featuregates.Gate, upTo featuregates.Version, holds func(featuregates.Spec) bool) featuregates.Version {
	first := upTo
	for _, spec := range slices.Backward(gate.Specs) {
		if upTo.Before(spec.Version) {
			continue
		}
		if !holds(spec) {
			break
		}
		first = cmp.Or(spec.Version, first)
	}
	return first
}

// defaultSince returns the version from which a gate has had the default that it has in a later one.
func defaultSince(gate featuregates.Gate, upTo featuregates.Version, on bool) featuregates.Version {
	return since(gate, upTo, func(spec featuregates.Spec) bool { return spec.Default == on })
}
