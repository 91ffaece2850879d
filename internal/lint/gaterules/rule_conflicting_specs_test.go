package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestConflictingSpecs(t *testing.T) {
	off := unversioned(`"Cache": {Beta off},`)
	on := unversioned(`"Cache": {Beta on},`)
	check(t, "conflicting-specs", lint.Error, []example{
		{
			name: "the same entries twice",
			head: on.as("a/gates.go").and(on.as("b/gates.go")),
		},
		{
			name: "another default",
			head: off.as("a/gates.go").and(on.as("b/gates.go")),
			want: findings{{
				gate:   "Cache",
				says:   "Cache is declared again with other entries",
				detail: "The other is at a/gates.go:3.",
				at:     `"Cache": {Beta on}`,
			}},
		},
		{
			name: "the same state from another version",
			head: versioned(`"Cache": {{1.33 Beta on}},`).as("a.go").and(versioned(`"Cache": {{1.34 Beta on}},`)),
			want: findings{{gate: "Cache", says: "declared again"}},
		},
		{
			name: "the declaration beside the constant counts as the first",
			head: unversioned(`Cache: {Beta off},`).as("a.go").and(source(
				`const Cache Feature = "Cache"`,
				`var more = map[Feature]FeatureSpec{Cache: {Beta on}}`,
			)),
			want: findings{{gate: "Cache", says: "declared again", at: "Cache: {Beta off}"}},
		},
		{
			name: "files for two platforms",
			head: on.as("gates_linux.go").and(off.as("gates_windows.go")),
		},
		{
			name: "a file for all platforms, then a file for one",
			head: on.and(off.as("gates_windows.go")),
			want: findings{{gate: "Cache", says: "declared again"}},
		},
		{
			name: "a file for one platform, then a file for all",
			head: on.as("gates_linux.go").and(off.as("more.go")),
			want: findings{{gate: "Cache", says: "declared again"}},
		},
		{
			name: "twice in the file of one platform",
			head: source(
				`var first = map[Feature]FeatureSpec{"Cache": {Beta on}}`,
				`var second = map[Feature]FeatureSpec{"Cache": {Beta off}}`,
			).as("gates_linux.go"),
			want: findings{{gate: "Cache", says: "declared again", at: `"Cache": {Beta off}`}},
		},
		{
			name: "twice in a registry",
			head: registry(
				`- {name: Cache, specs: [{1.33 Beta on}]}`,
				`- {name: Cache, specs: [{1.34 Beta on}]}`,
			),
			want: findings{{gate: "Cache", says: "declared again", detail: "gates.yaml:3"}},
		},
		{
			name: "removed from a registry",
			head: registry(`- {name: Cache, specs: [{1.33 Beta on}], removed: "1.34"}`),
		},
	})
}

func TestConflictsInFilesOfOnePlatformAndInPatterns(t *testing.T) {
	check(t, "conflicting-specs", lint.Error, []example{
		{
			name: "one platform",
			head: unversioned(`"Cache": {Alpha off},`).as("a_linux.go").and(unversioned(`"Cache": {Beta on},`).as("b_linux.go")),
			want: findings{{gate: "Cache", says: "declared again"}},
		},
		{
			name: "a pattern",
			head: source(`var a = GlobalRegistry().MustRegister("cache", StageAlpha)`, `var b = GlobalRegistry().MustRegister("cache", StageBeta)`),
			want: findings{{gate: "cache", says: "declared again", severity: lint.Warning}},
		},
	})
}
