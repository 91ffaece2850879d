package history

import (
	"cmp"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/featuregates"
)

// listQuirks is data/feature-list.yaml.
type listQuirks struct {
	Names    map[string]string
	Unlisted []string
}

// Extend adds a later release to a history, from its versioned_feature_list.yaml. That file has no
// dependencies, so those of the release before go on. So do the gates that it never has, which are named in assumed.
func Extend(history featuregates.Registry, release featuregates.Version, list featuregates.Registry) (_ featuregates.Registry, assumed []string) {
	var quirks listQuirks
	if err := yaml.Unmarshal(data.FeatureList(), &quirks); err != nil {
		panic(err) // the file is compiled in
	}
	before := history.At(history.Releases[len(history.Releases)-1])
	next := featuregates.Registry{Gates: slices.Clone(list.Gates)}
	for i, gate := range next.Gates {
		next.Gates[i].Name = cmp.Or(quirks.Names[gate.Name], gate.Name)
	}
	for _, name := range quirks.Unlisted {
		gate, existed := before.Lookup(name)
		if _, listed := next.Lookup(name); existed && !listed {
			next.Gates = append(next.Gates, gate)
			assumed = append(assumed, name)
		}
	}
	for i, gate := range next.Gates {
		if gate.Dependencies == nil {
			old, _ := before.Lookup(gate.Name)
			next.Gates[i].Dependencies = among(old.Dependencies, next)
		}
	}
	snapshots := Snapshots{}
	snapshots.AddHistory(history)
	snapshots.Add(release, next.Gates)
	return snapshots.Compile(), assumed
}

// among returns the dependencies on gates that a registry has.
func among(dependencies []featuregates.Dependency, registry featuregates.Registry) []featuregates.Dependency {
	return slices.DeleteFunc(slices.Clone(dependencies), func(needed featuregates.Dependency) bool {
		_, exists := registry.Lookup(needed.Name)
		return !exists
	})
}
