package featuregates_test

import (
	"strings"
	"testing"

	"k8s.io/component-base/featuregate"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
)

func TestTheBuiltInRegistryRegistersAtEveryRelease(t *testing.T) {
	whole, err := featuregates.Parse("kubernetes", data.Kubernetes())
	if err != nil {
		t.Fatal(err)
	}
	for _, release := range whole.Releases {
		for _, registry := range []featuregates.Registry{whole, whole.At(release)} {
			library := gatetest.Library(int(release.Minor()))
			if err := registry.Register(library); err != nil {
				t.Errorf("at %s: %v", release, err)
				continue
			}
			known := library.GetAll()
			for _, gate := range registry.Gates {
				want, exists := gate.At(release)
				got, registered := known[featuregate.Feature(gate.Name)]
				if !exists || !gate.Removed.IsZero() {
					continue
				}
				if !registered || got.Default != want.Default || got.LockToDefault != want.Locked {
					t.Errorf("at %s, %s is %+v, want %s", release, gate.Name, got, want.State())
				}
			}
		}
	}
}

func TestADeclaredDemotionIsStillRefused(t *testing.T) {
	demoted := []featuregates.Gate{{Name: "Cache", Specs: []featuregates.Spec{
		{Version: gatetest.V(1), Stage: featuregates.Beta},
		{Version: gatetest.V(2), Stage: featuregates.Alpha},
	}}}
	for _, noReleases := range [][]featuregates.Version{nil, {}} {
		registry := featuregates.Registry{Releases: noReleases, Gates: demoted}
		err := registry.Register(gatetest.Library(2))
		if err == nil || !strings.Contains(err.Error(), "regresses") {
			t.Errorf("with releases %#v, got %v", noReleases, err)
		}
	}
}
