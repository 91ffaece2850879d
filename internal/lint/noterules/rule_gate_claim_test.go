package noterules

import (
	"testing"

	"github.com/gatelog/gatelog/featuregates"
)

var toBeta = says("Promoted `FooBar` from alpha to beta.")

func TestGateClaim(t *testing.T) {
	isDeprecated := says("`FooBar` is now deprecated.")
	building := func(f *Facts) { f.Building = featuregates.MajorMinor(1, 4) }
	waiting := beta
	waiting.MinCompatibilityVersion = featuregates.MajorMinor(1, 4)
	removed := fooBar(alpha)
	removed[0].Removed = featuregates.MajorMinor(1, 4)
	fires(t, gateClaim, cases{
		"the wrong stage": {
			body:  toBeta,
			after: fooBar(alpha),
			want:  "features.go:11:3: #1: error: the note says that FooBar is Beta, but the code has it Alpha, off by default",
		},
		"the wrong default": {body: says("`FooBar` is now on by default."), after: fooBar(betaOff), want: "is on by default, but"},
		"the right stage with the wrong default": {
			body:  says("`FooBar` is now beta and disabled by default."),
			after: fooBar(beta),
			want:  "is Beta, off by default, but",
		},
		"a stage that it has left": {body: toBeta, after: fooBar(beta, ga), want: "features.go:12:3: #1: error"},
		"one gate of a list": {
			body:  says("Promoted `FooBar` and `BarBaz` to beta."),
			after: append(fooBar(beta), declare("BarBaz", alpha)...),
			want:  "BarBaz is Beta",
		},
		"the second note":                              {body: aNote + toBeta, after: fooBar(alpha), want: "FooBar is Beta"},
		"about this release":                           {body: says("Promoted `FooBar` to GA in v1.4."), after: fooBar(beta), adjust: building, want: "is GA"},
		"a plain word in backticks":                    {body: says("Promoted `Cache` to GA."), after: declare("Cache", beta), want: "Cache is GA"},
		"generally available means GA":                 {body: says("`FooBar` is now generally available."), after: fooBar(beta), want: "is GA"},
		"deprecated nowhere in the code":               {body: isDeprecated, after: fooBar(beta), want: "FooBar is Deprecated"},
		"a deprecating comment excuses no other stage": {body: toBeta, after: fooBar(alpha).commented("Deprecated."), want: "is Beta"},
	})
	quiet(t, gateClaim, cases{
		"the right stage": {body: toBeta, after: fooBar(alpha, beta)},
		"the right stage, and no word on the default": {body: toBeta, after: fooBar(betaOff)},
		"the right default, and no word on the stage": {body: says("`FooBar` is now on by default."), after: fooBar(ga)},
		"true once the last entry takes effect":       {body: toBeta, after: fooBar(alpha, waiting)},
		"true until the last entry takes effect":      {body: says("`FooBar` is alpha."), after: fooBar(alpha, waiting)},
		"deprecated in its comment":                   {body: isDeprecated, after: fooBar(beta).commented("Deprecated: use BarBaz.")},
		"negated":                                     {body: says("`FooBar` is now beta, but not yet."), after: fooBar(alpha)},
		"about another release":                       {body: says("Promoted `FooBar` to GA in v1.5."), after: fooBar(beta), adjust: building},
		"several gates in turn": {
			body:  says("Promoted `FooBar` to beta and `BarBaz` to GA."),
			after: append(fooBar(alpha), declare("BarBaz", alpha)...),
		},
		"a plain word outside backticks":            {body: says("Promoted Cache to GA."), after: declare("Cache", beta)},
		"no such gate":                              {body: toBeta, after: declare("BarBaz", alpha)},
		"a gate that the registry lists as removed": {body: toBeta, after: removed},
	})
}

func TestGateClaimOverARelease(t *testing.T) {
	const (
		overtaken = "warning: the note says that FooBar is Beta, but by the release it is GA, locked on; edit the note"
		wrong     = "error: the note says that FooBar is Beta, but the code has it GA, locked on; correct the note"
	)
	other := declare("BarBaz", alpha)
	claimsBeta := merge{body: toBeta}
	graduates := merge{leaves: fooBar(ga)}
	fires(t, gateClaim, cases{
		"true by its own change, then overtaken": {
			before: fooBar(alpha),
			merges: []merge{{body: toBeta, leaves: fooBar(beta)}, graduates},
			want:   overtaken,
		},
		"true by an earlier change, then overtaken": {merges: []merge{{leaves: fooBar(beta)}, claimsBeta, graduates}, want: overtaken},
		"true from the start, then overtaken":       {before: fooBar(beta), merges: []merge{claimsBeta, graduates}, want: overtaken},
		"true though its change was to another gate": {
			before: fooBar(beta),
			merges: []merge{{body: toBeta, leaves: append(fooBar(beta), other...)}, graduates},
			want:   overtaken,
		},
		"true of a gate that it removed, and that came back": {
			before: fooBar(beta),
			merges: []merge{{body: toBeta, leaves: gates{}}, graduates},
			want:   overtaken,
		},
		"never true":                              {before: fooBar(alpha), merges: []merge{claimsBeta, graduates}, want: wrong},
		"already overtaken when it merged":        {before: fooBar(beta), merges: []merge{graduates, claimsBeta}, want: wrong},
		"true only after it merged":               {before: fooBar(alpha), merges: []merge{claimsBeta, {leaves: fooBar(beta)}, graduates}, want: wrong},
		"a gate that came after the note":         {before: other, merges: []merge{claimsBeta, graduates}, want: wrong},
		"a new gate with no record of steps":      {before: other, merges: []merge{claimsBeta}, after: fooBar(ga), want: overtaken},
		"no record of steps, and no gates before": {merges: []merge{claimsBeta}, after: fooBar(ga), want: wrong},
		"one pull request is never overtaken": {
			body:   toBeta,
			before: fooBar(beta),
			after:  fooBar(ga),
			adjust: func(f *Facts) { f.Steps = nil },
			want:   wrong,
		},
	})
	quiet(t, gateClaim, cases{
		"made true by a later change": {before: fooBar(alpha), merges: []merge{claimsBeta, {leaves: fooBar(beta)}}},
		"a map corrects it":           {merges: []merge{claimsBeta, graduates}, noteMap: "{pr: 1, releasenote: {text: FooBar is now GA.}}"},
		"the note was taken back":     {before: fooBar(alpha), merges: []merge{claimsBeta, {body: "Reverts #1"}}},
	})
}
