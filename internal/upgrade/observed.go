package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/settings"
)

// inference is the settings that a running component must have been given, to have the gates that it has.
type inference struct {
	settings.Group
	unjudged []Unjudged
	unseen   []string
}

// infer takes a gate as set if its value is not the one that it would have otherwise.
func (c *catalog) infer(o settings.Observation) inference {
	binary := cmp.Or(o.Binary, c.From)
	emulated := cmp.Or(o.Emulated, binary)
	compatible := cmp.Or(o.MinCompatibility, emulated.AddMinor(-1))
	in := inference{Group: settings.Group{Owner: o.Owner, File: o.File, Versions: c.versionFlags(o)}}
	specs := map[string]featuregates.Spec{}
	var strange []settings.Setting
	for _, gate := range o.Gates {
		spec, exists := c.gates[gate.Gate].Compatible(binary, emulated, compatible)
		switch {
		case decl.IsBlanket(gate.Gate):
		case exists && cmp.Or(gate.Stage, spec.Stage) == spec.Stage:
			specs[gate.Gate] = spec
		default:
			strange = append(strange, gate.Setting)
		}
	}
	if strange != nil {
		reason := fmt.Sprintf("the registry does not have these at this stage in %s, so their defaults are not known; check --from", binary)
		in.unjudged = append(in.unjudged, unjudged(strange, reason))
	}
	blankets := blanketsOf(o, specs)
	in.Settings = slices.Clone(blankets)
	for _, gate := range o.Gates {
		spec, isKnown := specs[gate.Gate]
		expected := strconv.FormatBool(spec.Default)
		if all, isCovered := blanket(blankets, spec.Stage); isCovered {
			expected = all.Value
		}
		switch {
		case !isKnown:
		case gate.Value != expected:
			in.Settings = append(in.Settings, gate.Setting)
		case c.wouldStop(gate.Setting):
			in.unseen = append(in.unseen, gate.Gate)
		}
	}
	return in
}

// versionFlags returns the flags that make a component's versions differ from their defaults.
func (c *catalog) versionFlags(o settings.Observation) []settings.Setting {
	var flags []settings.Setting
	if o.Emulated.IsZero() {
		return nil
	}
	if o.Emulated != o.Binary {
		flags = append(flags, settings.Setting{Gate: settings.EmulatedVersion, Value: o.Emulated.String(), Place: o.VersionsAt})
	}
	// The default is the version before the emulated one, but not below the floor.
	floor := c.Limits.oldestFor(o.Binary)
	usual := []featuregates.Version{{}, o.Emulated.AddMinor(-1), later(o.Emulated.AddMinor(-1), floor)}
	if !slices.Contains(usual, o.MinCompatibility) {
		flags = append(flags, settings.Setting{Gate: settings.MinCompatibilityVersion, Value: o.MinCompatibility.String(), Place: o.VersionsAt})
	}
	return flags
}

// blanketsOf returns the settings of AllAlpha and AllBeta. Both show as off unless they were
// turned on, so AllBeta=false shows only in that most beta gates are off.
func blanketsOf(o settings.Observation, specs map[string]featuregates.Spec) []settings.Setting {
	const tooManyForChance = 10
	betaOn, betaTurnedOff := 0, 0
	for _, gate := range o.Gates {
		switch spec := specs[gate.Gate]; {
		case spec.Stage != featuregates.Beta:
		case gate.Value == "true":
			betaOn++
		case spec.Default:
			betaTurnedOff++
		}
	}
	var blankets []settings.Setting
	for _, gate := range o.Gates {
		turnsBetaOff := gate.Gate == "AllBeta" && betaTurnedOff >= tooManyForChance && betaTurnedOff > betaOn
		if decl.IsBlanket(gate.Gate) && (gate.Value == "true" || turnsBetaOff) {
			blankets = append(blankets, gate.Setting)
		}
	}
	return blankets
}

// wouldStop reports whether the new version refuses a setting.
func (c *catalog) wouldStop(s settings.Setting) bool {
	spec, exists := c.gates[s.Gate].At(c.To)
	return !exists || spec.Locked && strconv.FormatBool(spec.Default) != s.Value
}
