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
