package export

import (
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/featuregates/source"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/export/testdata/exported"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
	"github.com/gatelog/gatelog/internal/testutil/golden"
)

const registryYAML = `
schemaVersion: 1
gates:
  - name: 2d-widgets
    specs: [{stage: GA, default: true, locked: true}]
  - name: WidgetCache
    description: Serves widget reads from memory.
    owners: [dev-a, dev-b]
    links: [https://kep.k8s.io/1, https://example.com/design]
    dependsOn: [2d-widgets]
    specs:
      - {version: 1.4, stage: Beta}
      - {version: 1.4, stage: Beta, default: true, minCompatibilityVersion: 1.4}
`

// The golden file is compiled into this test.
func TestGoCompilesAndReadsBack(t *testing.T) {
	want, err := featuregates.Parse("gates.yaml", []byte(registryYAML))
	if err != nil {
		t.Fatal(err)
	}
	text, err := goSource(want, config.Export{Package: "exported"})
	if err != nil {
		t.Fatal(err)
	}
	golden.Check(t, "testdata/exported/gates.go", string(text))
	got, _, err := source.Read(fstest.MapFS{"gates.go": {Data: text}})
	if err != nil {
		t.Fatal(err)
	}
	ignorePlace := cmpopts.IgnoreFields(featuregates.Gate{}, "File", "Line")
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(featuregates.Version{}), ignorePlace); diff != "" {
		t.Error(diff)
	}
	library := gatetest.Library(5)
	if err := exported.AddFeatureGates(library); err != nil {
		t.Fatalf("the exported gates do not register: %v", err)
	}
	if !library.Enabled(exported.WidgetCache) {
		t.Error("WidgetCache is off in 1.5")
	}
}
