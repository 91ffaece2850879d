package gaterules_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/export"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
	"github.com/gatelog/gatelog/internal/testutil/property"
)

// fires lints a registry by way of Go source, which must read back the same.
func fires(t *rapid.T, registry featuregates.Registry, rules ...string) bool {
	files, err := export.Files(registry, config.Export{Format: "go"})
	if err != nil {
		t.Fatal(err)
	}
	tree := fstest.MapFS{"gates.go": {Data: files[0].New}}
	set, err := gosource.Read(tree, nil)
	if diff := cmp.Diff(registry, set.Registry(), cmpopts.EquateComparable(featuregates.Version{}), cmpopts.IgnoreFields(featuregates.Gate{}, "File", "Line", "Dependencies")); err != nil || diff != "" {
		t.Fatalf("%v\n%s", err, diff)
	}
	report, err := gatecheck.Job{Head: gates.Snapshot{Set: set, Files: tree}}.Lint()
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(report.Findings, func(f lint.Finding) bool { return slices.Contains(rules, f.Rule) })
}

func TestLifecycleRulesFireExactlyWhenTheLibraryRefuses(t *testing.T) {
	outcomes := map[bool]int{}
	property.Check(t, 1000, func(t *rapid.T) {
		registry := featuregates.Registry{Gates: []featuregates.Gate{{Name: "Gate", Specs: gatetest.Specs(t)}}}
		err := registry.Register(gatetest.Library(gatetest.Newest))
		if outcomes[err != nil]++; fires(t, registry, "redundant-entry", "invalid-lifecycle") != (err != nil) {
			t.Fatalf("%v: the library says %v", registry.Gates[0].Specs, err)
		}
	})
	if outcomes[true] < 100 || outcomes[false] < 100 {
		t.Errorf("the cases are one-sided: %v", outcomes)
	}
}

func TestInvalidDependencyFiresWheneverTheLibraryRefuses(t *testing.T) {
	quiet := 0
	property.Check(t, 500, func(t *rapid.T) {
		registry := gatetest.Registry(t)
		for range rapid.IntRange(1, 3).Draw(t, "dependencies") {
			registry = gatetest.AddDependency(t, registry)
		}
		if err := registry.Register(gatetest.Library(gatetest.Newest)); !fires(t, registry, "invalid-dependency") {
			if quiet++; err != nil {
				t.Fatalf("%+v: the library says %v", registry, err)
			}
		}
	})
	if quiet == 0 {
		t.Error("the rule fires on everything")
	}
}
