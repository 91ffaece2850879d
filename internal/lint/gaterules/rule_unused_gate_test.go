package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestUnusedGate(t *testing.T) {
	cache := unversioned(`"Cache": {Beta on},`)
	program := file("cmd/app/main.go", "package main")
	reader := source(`var on = enabled("Cache")`)
	unused := findings{{gate: "Cache", says: "Cache is never read outside tests"}}
	check(t, "unused-gate", lint.Warning, []example{
		{
			name: "only declared",
			head: source(
				`const Cache Feature = "Cache"`,
				`var gates = map[Feature]FeatureSpec{Cache: {Beta on}}`,
			).and(program),
			want: findings{{gate: "Cache", says: "use it, lock it or remove it", at: "Cache Feature"}},
		},
		{
			name: "read by the program",
			head: cache.and(program).and(reader.as("server.go")),
		},
		{
			name: "read only by tests",
			head: cache.and(program).and(reader.as("server_test.go")).and(reader.as("test/suite.go")),
			want: unused,
		},
		{
			name: "named only in a comment",
			head: cache.and(program).and(source(`// Cache is read here.`).as("server.go")),
			want: unused,
		},
		{
			name: "locked by its newest entry",
			head: versioned(`"Cache": {{1.33 GA on}, {1.34 GA on locked}},`).and(program),
		},
		{
			name: "in a library",
			head: cache.as("pkg/features/gates.go"),
		},
		{
			name: "in a package that no other repository can import",
			head: cache.as("internal/features/gates.go"),
			want: unused,
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Beta on}`).and(program),
		},
		{
			name:     "vendored gates, whose readers are not in the tree",
			head:     cache.as("vendor/example.com/upstream/gates.go").and(program),
			paths:    []string{"vendor/example.com/upstream"},
			abstains: true,
		},
		{
			name: "in a registry beside a program",
			head: registry(`- {name: Cache, specs: [{Beta on}]}`).and(program),
			want: unused,
		},
		{
			name:     "in a registry that belongs to no tree",
			head:     registry(`- {name: Cache, specs: [{Beta on}]}`),
			outside:  true,
			abstains: true,
		},
	})
}
