package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

// vendoring is a program that has the alpha gate Cache and imports a package, beside a vendored Cache with some entry.
func vendoring(imported, entry string) tree {
	own := unversioned(`"Cache": {Alpha off},`)
	return own.
		and(file("cmd/main.go", "package main", `import _ "example.org/core/`+imported+`"`)).
		and(file("vendor/modules.txt", "# example.org/core v1.0.0", "example.org/core/features", "example.org/core/server", "example.org/core/text")).
		and(file("vendor/example.org/core/server/server.go", "package server", `import _ "example.org/core/features"`)).
		and(file("vendor/example.org/core/text/text.go", "package text")).
		and(unversioned(`"Cache": ` + entry + `,`).as("vendor/example.org/core/features/gates.go"))
}

func TestVendoredConflict(t *testing.T) {
	check(t, "vendored-conflict", lint.Warning, []example{
		{name: "imported", head: vendoring("features", "{Beta on}"), want: findings{{gate: "Cache", says: "would panic", detail: "vendor/example.org/core/features/gates.go:3"}}},
		{name: "through another package", head: vendoring("server", "{Beta on}"), want: findings{{gate: "Cache", says: "would panic"}}},
		{name: "not imported", head: vendoring("text", "{Beta on}")},
		{name: "the same entries", head: vendoring("features", "{Alpha off}")},
		{name: "in a feature gate of its own", head: vendoring("features", "{Beta on}").and(source("var Gate = featuregate.NewFeatureGate()").as("instance.go"))},
	})
}
