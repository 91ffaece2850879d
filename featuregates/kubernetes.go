package featuregates

import (
	"cmp"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// kubernetesGate is an item of versioned_feature_list.yaml.
type kubernetesGate struct {
	Name  string `yaml:"name"`
	Specs []struct {
		Default                 bool          `yaml:"default"`
		Locked                  bool          `yaml:"lockToDefault"`
		Stage                   optionalStage `yaml:"preRelease"`
		Version                 Version       `yaml:"version"`
		MinCompatibilityVersion Version       `yaml:"minCompatibilityVersion"`
	} `yaml:"versionedSpecs"`
}

// optionalStage may be empty, which is how component-base spells GA.
type optionalStage Stage

func (s *optionalStage) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	return (*Stage)(s).UnmarshalText(text)
}

func parseKubernetes(filename string, root *yaml.Node) (Registry, error) {
	var list []kubernetesGate
	if err := yamlfile.Decode(filename, root, &list); err != nil {
		return Registry{}, err
	}
	var registry Registry
	for _, item := range list {
		gate := Gate{Name: item.Name}
		for _, spec := range item.Specs {
			gate.Specs = append(gate.Specs, Spec{
				Version:                 spec.Version,
				Stage:                   cmp.Or(Stage(spec.Stage), GA),
				Default:                 spec.Default,
				Locked:                  spec.Locked,
				MinCompatibilityVersion: spec.MinCompatibilityVersion,
			})
		}
		registry.Gates = append(registry.Gates, gate)
	}
	return registry, nil
}
