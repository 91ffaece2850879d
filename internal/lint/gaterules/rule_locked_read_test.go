package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestLockedRead(t *testing.T) {
	program := func(entries string, code ...string) tree {
		gates := source(`const Cache Feature = "Cache"`, `var gates = map[Feature]VersionedSpecs{Cache: {`+entries+`}}`).as("features/gates.go")
		main := file("main.go", append([]string{"package main", `import f "example.com/w/features"`, "func main() {"}, append(code, "}")...)...)
		return gates.and(main).and(file("go.mod", "module example.com/w"))
	}
	const locked, read = `{1.30 Beta on}, {1.34 GA on locked}`, `if gate.Enabled(f.Cache) {}`
	found := func(at string) findings {
		return findings{{gate: "Cache", says: "locked on, so this always gives true", at: at}}
	}
	check(t, "locked-read", lint.Note, []example{
		{name: "a read", head: program(locked, read), want: found("f.Cache")},
		{name: "by its name", head: program(locked, `_ = c.gates.isEnabled("Cache")`), want: found(`"Cache"`)},
		{name: "something else of that name", head: program(locked, `_ = plugins.IsEnabled("Cache")`)},
		{name: "by a method of its own", head: program(locked, `if f.Cache.Enabled() {}`), want: found("f.Cache")},
		{name: "another method", head: program(locked, `_ = f.Cache.String()`, `f.Cache.SetEnabled(true)`)},
		{name: "an answer that nothing uses", head: program(locked, `recordEnabled(f.Cache)`)},
		{name: "a gate that is a variable", want: findings{{gate: "w.cache", says: "locked on", at: "cacheGate.IsEnabled"}}, head: source(
			`import "go.opentelemetry.io/collector/featuregate"`,
			`var cacheGate = featuregate.GlobalRegistry().MustRegister("w.cache", featuregate.StageStable)`,
			`var isOn = cacheGate.IsEnabled()`)},
		{name: "in a component's own tests", head: program(locked).and(file("a/test/e2e/a.go", "package e2e", `import f "example.com/w/features"`, "var _ = Enabled(f.Cache)"))},
		{name: "through a function of the project's", head: program(locked, `if x && !hasFeature(f.Cache) {}`), want: found("f.Cache")},
		{name: "not locked", head: program(`{1.34 GA on}`, read)},
		{name: "locked in a later release", head: program(`{1.30 Beta on}, {1.36 GA on locked}`, read)},
		{name: "a reference that asks nothing", head: program(locked, `log(f.Cache)`, `SetEnabled(f.Cache)`)},
		{name: "other questions", head: program(locked, `if isDisabled(f.Cache) || gate.ExplicitlySet(f.Cache) || set.Has(string(f.Cache)) || featureDisabled(f.Cache) {}`)},
		{name: "another package's name", head: program(locked, `if gate.Enabled(other.Cache) {}`)},
		{name: "in a test", head: program(locked).and(file("features/a_test.go", "package features", "var _ = Enabled(Cache)"))},
		{name: "the program emulates", head: program(locked, read, `gate.SetEmulationVersion(v)`)},
		{name: "it emulates, and the gate was always locked", head: program(`{1.34 GA on locked}`, read, `gate.SetEmulationVersion(v)`), want: found("f.Cache")},
		{name: "waived in the file", head: program(locked, read+" // gatelog:ignore locked-read it may be unlocked again")},
	})
}
