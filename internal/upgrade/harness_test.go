package upgrade

import (
	"cmp"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
)

// upgradeCase is an upgrade from 1.3. Its versions are minors of 1.
type upgradeCase struct {
	// gates are the items of a registry's list, in YAML.
	gates string
	// set is given on gatelog's own command line.
	set    string
	groups []Group
	// to is 5 unless the case says otherwise.
	to, emulated int
	programs     []string

	want string
}

// check takes the names that start with "Kube" for Kubernetes' gates.
func (c upgradeCase) check(t *testing.T) Result {
	t.Helper()
	in := Input{
		Registry:         parseGates(t, c.gates),
		From:             gatetest.V(3),
		To:               gatetest.V(cmp.Or(c.to, 5)),
		Groups:           append([]Group{FromFlags([]string{c.set})}, c.groups...),
		Programs:         c.programs,
		IsKubernetesGate: func(name string) bool { return strings.HasPrefix(name, "Kube") },
	}
	if c.emulated != 0 {
		in.Emulated = gatetest.V(c.emulated)
	}
	return Check(in)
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
func flags(program, list string) Group {
	return Group{Program: program, Settings: settingsIn("pod.yaml", list)}
}

// configFile is flags for the featureGates of config.yaml.
func configFile(program, list string) Group {
	return Group{Program: program, Settings: settingsIn("config.yaml", list), FromConfig: true}
}

func settingsIn(file, list string) []Setting {
	settings := splitList(list)
	for i := range settings {
		settings[i].Place = Place{File: file, Line: i + 1, Column: 3}
	}
	return settings
}

func emulating(minor int, g Group) Group {
	g.Emulated = gatetest.V(minor)
	return g
}
