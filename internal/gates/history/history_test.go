package history

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
	"github.com/gatelog/gatelog/internal/testutil/property"
)

// Each release is drawn on its own, so releases contradict each other and gates come and go.
func TestHistoryHasEachReleasesOwnState(t *testing.T) {
	property.Check(t, 300, func(t *rapid.T) {
		snapshots := Snapshots{}
		sources := map[featuregates.Version]featuregates.Registry{}
		for minor := 5; minor <= gatetest.Newest; minor++ {
			registry := gatetest.AddDependency(t, gatetest.Registry(t))
			if rapid.Bool().Draw(t, "unversioned") {
				for i, gate := range registry.Gates {
					registry.Gates[i].Specs = []featuregates.Spec{{Stage: gate.Specs[0].Stage, Default: gate.Specs[0].Default}}
				}
			}
			sources[gatetest.V(minor)] = registry
			snapshots.Add(gatetest.V(minor), registry.Gates)
		}
		history := snapshots.Compile()
		for release, source := range sources {
			for _, gate := range history.Gates {
				declared, _ := source.Lookup(gate.Name)
				want, wantOK := declared.At(release)
				got, ok := gate.At(release)
				sameNeeds := !ok || slices.Equal(gate.DependsOn(release), declared.DependsOn(release))
				if ok != wantOK || !got.SameState(want) || !sameNeeds {
					t.Fatalf("in %s, %+v has %v, and the source %+v", release, gate, got, declared)
				}
			}
		}
	})
}

func TestALaterReleaseMaySayWhatCameBeforeAGate(t *testing.T) {
	off := featuregates.Spec{Version: gatetest.V(6), Stage: featuregates.Deprecated}
	for since, want := range map[int]featuregates.ChangeKind{0: featuregates.ChangeDefault, 4: featuregates.ChangeAdded} {
		on := featuregates.Spec{Version: gatetest.V(since), Stage: featuregates.GA, Default: true}
		snapshots := Snapshots{}
		snapshots.Add(gatetest.V(5), nil)
		snapshots.Add(gatetest.V(6), []featuregates.Gate{{Name: "Legacy", Specs: []featuregates.Spec{off}}})
		snapshots.Add(gatetest.V(7), []featuregates.Gate{{Name: "Legacy", Specs: []featuregates.Spec{on, off}}})
		history := snapshots.Compile()
		changes := featuregates.Diff(history.At(gatetest.V(5)), history.At(gatetest.V(6)))
		if len(changes) != 1 || changes[0].From != nil || changes[0].Kind() != want {
			t.Errorf("with an entry for 1.%d, got %+v", since, changes)
		}
	}
}

func TestTheBuiltInRegistrySurvivesAMerge(t *testing.T) {
	want, err := featuregates.Parse("kubernetes", data.Kubernetes())
	if err != nil || len(want.Releases) < 11 {
		t.Fatalf("%d releases, %v", len(want.Releases), err)
	}
	snapshots := Snapshots{}
	snapshots.AddHistory(want)
	for i, got := range snapshots.Compile().Gates {
		got.File = want.Gates[i].File
		got.Line = want.Gates[i].Line
		if !reflect.DeepEqual(got, want.Gates[i]) {
			t.Errorf("got %+v\nwant %+v", got, want.Gates[i])
		}
	}
}

func TestAListKeepsTheDependenciesThatCanStillHold(t *testing.T) {
	parse := func(text string) featuregates.Registry {
		registry, err := featuregates.Parse("gates.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return registry
	}
	const alpha = "specs: [{version: 1.1, stage: Alpha}]"
	before := parse("{schemaVersion: 1, releases: [1.1], gates: [{name: A, dependsOn: [B, C], " + alpha + "}, {name: B, " + alpha + "}, {name: C, " + alpha + "}]}")
	list := parse("[{name: A, versionedSpecs: [{version: 1.1, preRelease: Alpha}]}, {name: B, versionedSpecs: [{version: 1.1, preRelease: Alpha}]}]")
	extended, _ := Extend(before, gatetest.V(2), list)
	if gate, _ := extended.Lookup("A"); !slices.Equal(gate.DependsOn(gatetest.V(2)), []string{"B"}) {
		t.Errorf("got %+v", gate.Dependencies)
	}
}
