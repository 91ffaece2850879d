package noterules

import (
	"testing"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

func TestGateMisnamedPhrases(t *testing.T) {
	const meant = "did you mean FooBar?"
	known := fooBar(alpha)
	fires(t, gateMisnamed, cases{
		"before the noun":        {body: says("Added the `FooBaz` feature gate."), after: known, want: "#1: warning: the note calls FooBaz a"},
		"after the noun":         {body: says("Added feature flag: FooBaz."), after: known, want: meant},
		"with a stage between":   {body: says("Added the FooBaz alpha gate."), after: known, want: meant},
		"first in a list":        {body: says("Added the FooBaz, OneMore and YetMore gates."), after: known, want: meant},
		"in the flag":            {body: says("Pass --feature-gates=OneMore=true,FooBaz=true."), after: known, want: meant},
		"across a line break":    {body: says("Added the FooBaz\nfeature gate."), after: known, want: meant},
		"in a promotion":         {body: says("Promoted `FooBaz` to beta."), after: known, want: meant},
		"as what is enabled":     {body: says("Fixed a leak when FooBaz is enabled."), after: known, want: meant},
		"once though said twice": {body: says("Added the FooBaz gate. The FooBaz gate is off."), after: known, want: meant},
	})
	quiet(t, gateMisnamed, cases{
		"not called a gate":                    {body: says("Added the `FooBaz` field."), after: known},
		"called a gateway":                     {body: says("Added the FooBaz gateway."), after: known},
		"the field that a gate is named after": {body: says("Fixed a leak when FooBars are enabled."), after: known},
		"outside the note":                     {body: "Adds the FooBaz gate.\n" + aNote, after: known},
	})
}

// calls returns a case whose note calls something a gate, in a project that has one.
func calls(name, gate string) testCase {
	return testCase{
		body:  says("Added the `" + name + "` feature gate."),
		after: declare(gate, alpha),
		want:  "did you mean " + gate + "?",
	}
}

func TestGateMisnamedNearness(t *testing.T) {
	fires(t, gateMisnamed, cases{
		"letter case, however short":      calls("FOo", "FoO"),
		"one edit in 6 letters":           calls("FooBaz", "FooBar"),
		"two edits in 12 letters":         calls("WidgetCashez", "WidgetCaches"),
		"letter case in a versioned name": calls("WidgetCachev1", "WidgetCacheV1"),
		"a dropped prefix":                calls("VolumeHealth", "CSIVolumeHealth"),
		"a dropped suffix":                calls("VolumeHealth", "VolumeHealthAPI"),
		"an added prefix":                 calls("CSIVolumeHealth", "VolumeHealth"),
		"10 letters of a longer name":     calls("VolumeSize", "CSIVolumeSize"),
		"70% of a longer name":            calls("VolumeSnapshot", "RemoteVolumeSnapshot"),
	})
	quiet(t, gateMisnamed, cases{
		"the right name":             calls("FooBar", "FooBar"),
		"near nothing":               calls("OneMore", "FooBar"),
		"one edit in 5 letters":      calls("FooBz", "FooBa"),
		"two edits in 11 letters":    calls("WidgetCashy", "WidgetCache"),
		"three edits in 18 letters":  calls("WidgetCacheRefrxxx", "WidgetCacheRefresh"),
		"another version":            calls("WidgetCacheV2", "WidgetCacheV1"),
		"an added suffix":            calls("VolumeHealthAPI", "VolumeHealth"),
		"9 letters of a longer name": calls("VolumeTag", "CSIVolumeTag"),
		"under 70% of a longer name": calls("VolumeSnapshot", "OffsiteVolumeSnapshot"),
	})
}

func TestGateMisnamedOtherNames(t *testing.T) {
	slip := says("Removed the `FooBaz` feature gate.")
	foreign := func(f *Facts) {
		f.Foreign = func(name string) bool { return name == "FooBaz" }
	}
	withConstant := declare("WidgetCache", alpha)
	withConstant[0].Constants = []decl.Constant{{Name: "FooBaz"}}
	fires(t, gateMisnamed, cases{
		"the Go identifier": {body: slip, after: withConstant, want: "did you mean WidgetCache?"},
		"the Go identifier, though another project's gate": {body: slip, after: withConstant, adjust: foreign, want: "WidgetCache?"},
		"near a gate that is gone":                         {body: slip, before: fooBar(ga), after: gates{}, want: "did you mean FooBar?"},
	})
	quiet(t, gateMisnamed, cases{
		"another project's gate":             {body: slip, after: fooBar(alpha), adjust: foreign},
		"a gate that is gone":                {body: slip, before: declare("FooBaz", ga), after: fooBar(alpha)},
		"a project with no gates":            {body: slip},
		"a waiver on the gate that is meant": {body: slip, after: fooBar(alpha).commented("gatelog:ignore gate-misnamed an old name")},
	})
}
