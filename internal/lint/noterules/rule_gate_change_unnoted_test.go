package noterules

import (
	"testing"

	"github.com/gatelog/gatelog/featuregates"
)

func TestGateChangeUnnoted(t *testing.T) {
	fires(t, gateChangeUnnoted, cases{
		"a note that does not name it": {
			body:  aNote,
			after: fooBar(alpha),
			want:  "features.go:11:3: #1: warning: FooBar was added, and no release note names it",
		},
		"NONE makes it an error":       {body: none, after: fooBar(alpha), want: "#1: error"},
		"no block leaves it a warning": {after: fooBar(alpha), want: "#1: warning"},
		"part of a longer name":        {body: says("Added `FooBarBaz`."), after: fooBar(alpha), want: "FooBar was added"},
		"named outside the note":       {body: "Adds FooBar.\n" + aNote, after: fooBar(alpha), want: "FooBar was added"},
		"a removal":                    {before: fooBar(ga), after: gates{}, want: "#1: warning: FooBar was removed"},
		"a change gives both states": {
			before: fooBar(alpha),
			after:  fooBar(beta),
			want:   "FooBar changed (Alpha, off by default → Beta, on by default)",
		},
		"the last to change it answers for it": {
			merges: []merge{{body: none, leaves: fooBar(alpha)}, {body: aNote, leaves: fooBar(beta)}},
			want:   "#2: warning",
		},
		"no pull request made it": {merges: []merge{{body: none}}, after: fooBar(alpha), want: "features.go:11:3: warning"},
	})
	quiet(t, gateChangeUnnoted, cases{
		"the note names it":                {body: says("Added `FooBar`."), after: fooBar(alpha)},
		"another note of the release does": {merges: []merge{{body: none, leaves: fooBar(alpha)}, {body: says("Added FooBar.")}}},
		"its pull request is filtered out": {merges: []merge{{body: aNote, leaves: fooBar(alpha), filtered: true}}},
		"no change":                        {body: none, before: fooBar(alpha), after: fooBar(alpha)},
	})
}

func TestGateChangeUnnotedSuggestsASentence(t *testing.T) {
	const gate = "the `FooBar` feature gate"
	lockedOff := featuregates.Spec{Stage: featuregates.Deprecated, Locked: true}
	fires(t, gateChangeUnnoted, cases{
		"added":              {after: fooBar(alpha), want: "Added " + gate + " (alpha, off by default)."},
		"removed":            {before: fooBar(ga), after: gates{}, want: "Removed " + gate + "."},
		"to beta":            {before: fooBar(alpha), after: fooBar(beta), want: "Promoted " + gate + " to beta. It is on by default."},
		"to GA":              {before: fooBar(beta), after: fooBar(ga), want: "Promoted " + gate + " to GA. It is locked on."},
		"deprecated":         {before: fooBar(beta), after: fooBar(deprecated), want: "Deprecated " + gate + ". It is off by default."},
		"already deprecated": {before: fooBar(deprecated), after: fooBar(lockedOff), want: "it is now deprecated and locked off."},
		"demoted":            {before: fooBar(beta), after: fooBar(alpha), want: "Changed " + gate + ": it is now alpha and off by default."},
	})
}

func TestAFindingHasNoPlaceInARegistryComparedByVersion(t *testing.T) {
	c := testCase{after: fooBar(alpha), adjust: func(f *Facts) { f.ByVersion = true }}
	found := c.findings(t, gateChangeUnnoted)
	if len(found) != 1 || found[0].Where() != "#1" || found[0].Gate != "FooBar" {
		t.Errorf("want one finding about FooBar, at #1 alone, got %+v", found)
	}
}
