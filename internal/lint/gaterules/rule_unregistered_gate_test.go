package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

// reading is a program with the gate Cache, these other lines, and a call that is given an argument.
func reading(argument string, lines ...string) tree {
	gates := source(append([]string{`const Cache featuregate.Feature = "Cache"`, `var gates = map[Feature]FeatureSpec{Cache: {Alpha off}}`}, lines...)...)
	program := file("cmd/main.go", "package main", `import "example.com/widgets/features"`, "func main() { gate.Enabled("+argument+") }")
	return gates.as("features/gates.go").and(program).and(file("go.mod", "module example.com/widgets"))
}

func TestUnregisteredGate(t *testing.T) {
	check(t, "unregistered-gate", lint.Warning, []example{
		{
			name: "in no map", head: reading("features.Queue", `const Queue featuregate.Feature = "FastQueue"`),
			want: findings{{gate: "FastQueue", says: "would panic", at: "features.Queue"}},
		},
		{name: "untyped", head: reading("features.Queue", `const Queue = "Queue"`), want: findings{{gate: "Queue", says: "would panic"}}},
		{name: "registered", head: reading("features.Cache")},
		{name: "under another identifier", head: reading("features.Alias", `const Alias = Cache`)},
		{name: "never read", head: reading("features.Cache", `const Queue featuregate.Feature = "Queue"`)},
		{name: "a level of a log", head: reading("features.Debug", `const Debug Level = "debug"`)},
		{name: "registered by its own project", head: reading("features.Upstream", `const Upstream featuregate.Feature = "Upstream"`)},
		{name: "waived", head: reading("features.Queue", "// gatelog:ignore unregistered-gate A plugin registers it.", `const Queue featuregate.Feature = "Queue"`)},
		{
			name: "registered outside the paths", paths: []string{"features"},
			head: reading("features.Queue", `const Queue featuregate.Feature = "Queue"`).and(unversioned(`"Queue": {Alpha off},`).as("other/gates.go")),
		},
		{
			name: "perhaps registered where it cannot be read", unreadable: true, abstains: true,
			head: reading("features.Queue", `const Queue featuregate.Feature = "Queue"`, `var more = map[Feature]FeatureSpec{name(): {Alpha off}}`),
		},
	})
}
