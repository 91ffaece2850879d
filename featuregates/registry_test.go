package featuregates_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/component-base/featuregate"
	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
	"github.com/gatelog/gatelog/internal/testutil/property"
)

func TestStateAtAVersionIsTheLibrarys(t *testing.T) {
	property.Check(t, 1000, func(t *rapid.T) {
		registry := gatetest.Registry(t)
		minor := rapid.IntRange(0, gatetest.Newest+1).Draw(t, "at")
		library := gatetest.Library(minor)
		if err := registry.Register(library); err != nil {
			t.Fatal(err)
		}
		for _, gate := range registry.Gates {
			want, wantOK := library.GetAll()[featuregate.Feature(gate.Name)]
			got, ok := gate.At(gatetest.V(minor))
			then, _ := registry.At(gatetest.V(minor)).Lookup(gate.Name)
			current, _ := then.Current()
			sameValue := got.Default == want.Default && got.Locked == want.LockToDefault
			// The library spells stages in capitals, and GA as "".
			sameStage := !ok || strings.ToUpper(strings.TrimPrefix(string(got.Stage), "GA")) == string(want.PreRelease)
			if ok != wantOK || current != got || !sameValue || !sameStage {
				t.Fatalf("%v at 1.%d: got %v, %v; the library has %v, %v", gate.Specs, minor, got, ok, want, wantOK)
			}
		}
	})
}

func TestYAMLRoundTrip(t *testing.T) {
	property.Check(t, 200, func(t *rapid.T) {
		want := gatetest.AddDependency(t, gatetest.Registry(t))
		want.Releases = []featuregates.Version{gatetest.V(10), gatetest.V(30)}
		first := &want.Gates[0]
		first.Description = "Says: 1.30 # and more"
		first.Owners = []string{"dev-a"}
		first.Removed = gatetest.V(20)
		first.Absent = []featuregates.Span{{Until: gatetest.V(3)}}
		first.Dependencies = append(first.Dependencies, featuregates.Dependency{
			Name: "Old",
			Span: featuregates.Span{Since: gatetest.V(2), Until: gatetest.V(10)},
		})
		text, err := want.YAML()
		if err != nil {
			t.Fatal(err)
		}
		got, err := featuregates.Parse("gates.yaml", text)
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		ignorePlace := cmpopts.IgnoreFields(featuregates.Gate{}, "File", "Line")
		if diff := cmp.Diff(want, got, cmpopts.EquateComparable(featuregates.Version{}), ignorePlace); diff != "" {
			t.Fatalf("%s\n%s", diff, text)
		}
	})
}

func TestParseTakesVersionsAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{
		"schemaVersion: 1\ngates: [{name: A, specs: [{version: 1.30, stage: ga}]}]",
		"\ufeffschemaVersion: 1\r\n\r\ngates: [{name: A, specs: [{version: v1.30.0, stage: stable}]}]\r\n",
		"- name: A\n  versionedSpecs:\n  - {default: false, lockToDefault: false, preRelease: GA, version: \"1.30\"}",
		"- {name: A, versionedSpecs: [{preRelease: '', version: 1.30}]}",
	} {
		registry, err := featuregates.Parse("gates.yaml", []byte(text))
		if err != nil || registry.Gates[0].Specs[0] != (featuregates.Spec{Version: gatetest.V(30), Stage: featuregates.GA}) {
			t.Errorf("%q: got %v, %v", text, registry, err)
		}
	}
}

func TestParseNamesTheLine(t *testing.T) {
	const head = "schemaVersion: 1\ngates:\n"
	for text, want := range map[string]string{
		"gates: []":                                                  `g.yaml:1: a registry starts with "schemaVersion: 1"`,
		"schemaVersion: 2\nfuture: yes":                              "g.yaml:1: schemaVersion is \"2\"",
		head + "- name: A\n  spec: []":                               `g.yaml:4: unknown key "spec"; the nearest known here is "specs"`,
		head + "- name: A":                                           "g.yaml:3: A has no entries",
		head + "-\n- name: A":                                        "g.yaml:3: the list item is empty",
		head + "- {name: A, specs: [{stage: Gamma}]}":                `g.yaml:3: "Gamma" is not a stage`,
		head + "- {name: A, specs: [{stage: GA, version: 1.30.2}]}":  "g.yaml:3: gates change only in minor releases",
		head + "- {name: A, specs: [{stage: GA, default: perhaps}]}": "g.yaml:3: default must be true or false",
		head + "- name: A\n\tspecs: []":                              "invalid YAML",
	} {
		if _, err := featuregates.Parse("g.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestDiffNamesWhatMattersMost(t *testing.T) {
	registry := func(specs string) featuregates.Registry {
		if specs == "" {
			return featuregates.Registry{}
		}
		r, err := featuregates.Parse("g.yaml", []byte("schemaVersion: 1\ngates: [{name: A, specs: ["+specs+"]}]"))
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	for _, tt := range []struct {
		from, to string
		want     featuregates.ChangeKind
	}{
		{"", "{stage: Alpha}", featuregates.ChangeAdded},
		{"{stage: Alpha}", "", featuregates.ChangeRemoved},
		{"{stage: Alpha}", "{stage: Beta}", featuregates.ChangePromoted},
		{"{stage: Alpha}", "{stage: Beta, default: true}", featuregates.ChangePromoted},
		{"{stage: Beta}", "{stage: Beta, default: true}", featuregates.ChangeDefault},
		{"{stage: none}", "{stage: none, default: true}", featuregates.ChangeDefault},
		{"{stage: Beta}", "{stage: GA, default: true, locked: true}", featuregates.ChangeLocked},
		{"{stage: Beta}", "{stage: Deprecated}", featuregates.ChangeDeprecated},
		{"{stage: Beta}", "{stage: Alpha}", featuregates.ChangeOther},
		{"{stage: Beta}", "{stage: Beta, version: 1.2}", ""},
		{
			"{stage: Beta, version: 1.2}",
			"{stage: Beta, version: 1.2}, {stage: Beta, version: 1.2, default: true, minCompatibilityVersion: 1.2}",
			"",
		},
	} {
		var got featuregates.ChangeKind
		for _, change := range featuregates.Diff(registry(tt.from), registry(tt.to)) {
			got = change.Kind()
		}
		if got != tt.want {
			t.Errorf("%s to %s: got %q, want %q", tt.from, tt.to, got, tt.want)
		}
	}
}
