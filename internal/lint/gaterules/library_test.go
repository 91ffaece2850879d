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

// throughGo writes a registry as Go source and reads it, which must give the same gates.
func throughGo(t *rapid.T, want featuregates.Registry) gates.Snapshot {
	exported, err := export.Files(want, config.Export{Format: "go"}, export.About{})
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"gates.go": {Data: exported[0].New}}
	set, err := gosource.Read(files, nil)
	if err != nil {
		t.Fatal(err)
	}
	byValue := cmpopts.EquateComparable(featuregates.Version{})
	// Reading adds the places, and it sorts the dependencies and drops their repeats.
	ignored := cmpopts.IgnoreFields(featuregates.Gate{}, "File", "Line", "Dependencies")
	if diff := cmp.Diff(want, set.Registry(), byValue, ignored); diff != "" {
		t.Fatalf("the gates read back differently (-want +got):\n%s", diff)
	}
	reader, _ := gosource.NewReader(nil) // only a pattern can be wrong
	return gates.Snapshot{Set: set, Files: files, Reader: reader}
}

// fires reports whether any of some rules finds fault with a registry.
func fires(t *rapid.T, drawn featuregates.Registry, rules ...string) bool {
	report, err := gatecheck.Job{Head: throughGo(t, drawn)}.Lint()
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(report.Findings, func(f lint.Finding) bool { return slices.Contains(rules, f.Rule) })
}

func TestLifecycleRulesFireExactlyWhenTheLibraryRefuses(t *testing.T) {
	outcomes := map[bool]int{}
	property.Check(t, 1000, func(t *rapid.T) {
		gate := featuregates.Gate{Name: "Gate", Specs: gatetest.Specs(t)}
		drawn := featuregates.Registry{Gates: []featuregates.Gate{gate}}
		err := drawn.Register(gatetest.Library(gatetest.Newest))
		refused := err != nil
		outcomes[refused]++
		if fires(t, drawn, "redundant-entry", "invalid-lifecycle") != refused {
			t.Fatalf("%v: the library says %v", gate.Specs, err)
		}
	})
	if outcomes[true] < 100 || outcomes[false] < 100 {
		t.Errorf("the cases are one-sided: %v", outcomes)
	}
}

// The rule may also fire on what the library accepts, since that misses a dependency which turns off later.
func TestInvalidDependencyFiresWheneverTheLibraryRefuses(t *testing.T) {
	quiet := 0
	property.Check(t, 500, func(t *rapid.T) {
		drawn := gatetest.Registry(t)
		for range rapid.IntRange(1, 3).Draw(t, "dependencies") {
			drawn = gatetest.AddDependency(t, drawn)
		}
		if fires(t, drawn, "invalid-dependency") {
			return
		}
		quiet++
		if err := drawn.Register(gatetest.Library(gatetest.Newest)); err != nil {
			t.Fatalf("%+v: the library says %v", drawn, err)
		}
	})
	if quiet == 0 {
		t.Error("the rule fires on everything")
	}
}
