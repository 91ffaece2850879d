package upgrade

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/settings"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
)

// upgradeCase is an upgrade from 1.3. Its versions are minors of 1.
type upgradeCase struct {
	// gates are the items of a registry's list, in YAML.
	gates string
	// set is given on gatelog's own command line.
	set    string
	groups []settings.Group
	// to is 5 unless the case says otherwise.
	to, emulated, compatible int
	patch                    bool
	programs                 []string
	observed                 []settings.Observation

	want string
}

// check takes the names that start with "Kube" for Kubernetes' gates.
func (c upgradeCase) check(t *testing.T) Result {
	t.Helper()
	in := Input{
		Registry:         parseGates(t, c.gates),
		From:             gatetest.V(3),
		To:               gatetest.V(cmp.Or(c.to, 5)),
		ToIsPatch:        c.patch,
		Given:            Given([]string{c.set}, optional(c.emulated), optional(c.compatible)),
		Groups:           c.groups,
		Observed:         c.observed,
		Programs:         c.programs,
		IsKubernetesGate: func(name string) bool { return strings.HasPrefix(name, "Kube") },
		Limits:           sampleLimits(),
	}
	return Check(in)
}

// sampleLimits are Kubernetes', at the versions of these tests.
func sampleLimits() Limits {
	return Limits{Reach: 3, Emulation: gatetest.V(3), MinCompatibility: gatetest.V(5)}
}

func optional(minor int) featuregates.Version {
	if minor == 0 {
		return featuregates.Version{}
	}
	return gatetest.V(minor)
}

func parseGates(t *testing.T, gates string) featuregates.Registry {
	t.Helper()
	registry, err := featuregates.Parse("gates.yaml", []byte("schemaVersion: 1\ngates: ["+gates+"]"))
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

// Gates that many cases share. Each ends in a comma, so that they can be added together.
const (
	alphaGate = `{name: Sketch, specs: [{version: 1.1, stage: Alpha}]},`
	betaGate  = `{name: Preview, specs: [{version: 1.1, stage: Beta, default: true}]},`
	// cacheGate is switched on in 1.4, and locked in 1.5.
	cacheGate = `{name: Cache, specs: [
		{version: 1.1, stage: Alpha},
		{version: 1.4, stage: Beta, default: true},
		{version: 1.5, stage: GA, default: true, locked: true}]},`
	removedGate = `{name: Gone, specs: [{version: 1.1, stage: GA, default: true, locked: true}], removed: 1.5},`
)

// flags returns a program's --feature-gates, written in pod.yaml with one setting to a line.
func flags(program, list string) settings.Group {
	return settings.Group{Owner: settings.Owner{Program: program}, File: "pod.yaml", Settings: settingsIn("pod.yaml", list)}
}

// configFile is flags for the featureGates of config.yaml.
func configFile(program, list string) settings.Group {
	owner := settings.Owner{Program: program, HasOwnGates: program == kubeadm}
	return settings.Group{Owner: owner, File: "config.yaml", Settings: settingsIn("config.yaml", list), FromConfig: true}
}

const kubeadm = "kubeadm"

func guessed(g settings.Group) settings.Group {
	g.Guessed = true
	return g
}

func settingsIn(file, list string) []settings.Setting {
	all := settings.SplitList(list)
	for i := range all {
		all[i].Place = settings.Place{File: file, Line: i + 1, Column: 3}
	}
	return all
}

func emulating(minor int, g settings.Group) settings.Group {
	return withVersion(settings.EmulatedVersion, gatetest.V(minor).String(), g)
}

func withVersion(flag, value string, g settings.Group) settings.Group {
	place := settings.Place{File: g.File, Line: 10 + len(g.Versions), Column: 3}
	g.Versions = append(slices.Clone(g.Versions), settings.Setting{Gate: flag, Value: value, Place: place})
	return g
}
