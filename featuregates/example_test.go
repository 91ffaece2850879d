package featuregates_test

import (
	"fmt"
	"log"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/featuregate"

	"github.com/gatelog/gatelog/featuregates"
)

// A program would embed this from a file.
const gatesYAML = `
schemaVersion: 1
gates:
  - name: WidgetCache
    specs:
      - {version: 1.4, stage: Alpha, default: false}
      - {version: 1.5, stage: Beta, default: true}
`

func ExampleRegistry_Register() {
	registry, err := featuregates.Parse("gates.yaml", []byte(gatesYAML))
	if err != nil {
		log.Fatal(err)
	}
	gate := featuregate.NewVersionedFeatureGate(version.MustParse("1.5"))
	if err := registry.Register(gate); err != nil {
		log.Fatal(err)
	}
	// gate.AddFlag(flags) would now add --feature-gates.
	fmt.Println(gate.Enabled("WidgetCache"))
	// Output: true
}

func ExampleDiff() {
	registry, err := featuregates.Parse("gates.yaml", []byte(gatesYAML))
	if err != nil {
		log.Fatal(err)
	}
	before := registry.At(featuregates.MajorMinor(1, 4))
	after := registry.At(featuregates.MajorMinor(1, 5))
	for _, change := range featuregates.Diff(before, after) {
		fmt.Printf("%s: %s\n", change.Gate, change)
	}
	// Output: WidgetCache: Alpha, off by default → Beta, on by default
}
