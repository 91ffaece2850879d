package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestUnexplainedDeprecation(t *testing.T) {
	saying := func(comment string) tree {
		return source(
			comment,
			`const Cache Feature = "Cache"`,
			`var gates = map[Feature]FeatureSpec{Cache: {Deprecated off}}`,
		)
	}
	unexplained := findings{{gate: "Cache", says: "Cache is deprecated, and nothing says why"}}
	check(t, "unexplained-deprecation", lint.Warning, []example{
		{
			name: "no comment",
			head: versioned(`"Cache": {{1.33 Beta on}, {1.34 Deprecated off}},`),
			want: findings{{gate: "Cache", says: "nothing says why", at: "{1.34 Deprecated off}"}},
		},
		{
			name: "not deprecated",
			head: unversioned(`"Cache": {GA on},`),
		},
		{
			name: "a sentence about the deprecation",
			head: saying("// Deprecated: use Store."),
		},
		{
			name: "a sentence about a replacement",
			head: saying("// Store replaces it."),
		},
		{
			name: "a sentence about the removal",
			head: saying("// It will be removed."),
		},
		{
			name: "a sentence that wraps within the telling words",
			head: saying("// It is no\n// longer read."),
		},
		{
			name: "a sentence about something else",
			head: saying("// It keeps answers."),
			want: unexplained,
		},
		{
			name: "the one word",
			head: saying("// Deprecated."),
			want: unexplained,
		},
		{
			name: "only a stage line",
			head: saying("// deprecated: v1.34"),
			want: unexplained,
		},
		{
			name: "any two words beside the entries",
			head: unversioned(`"Cache": {Deprecated off}, // Too slow.`),
		},
		{
			name: "one word beside the entries",
			head: unversioned(`"Cache": {Deprecated off}, // Slow.`),
			want: unexplained,
		},
		{
			name: "only a tag beside the entries",
			head: unversioned(`"Cache": {Deprecated off}, // owner: @dev-a`),
			want: unexplained,
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Deprecated off}`),
		},
		{
			name: "a description in a registry that explains",
			head: registry(`- {name: Cache, specs: [{Deprecated off}], description: Use Store instead.}`),
		},
		{
			name: "a description in a registry that does not",
			head: registry(`- {name: Cache, specs: [{Deprecated off}], description: It keeps answers.}`),
			want: unexplained,
		},
		{
			name: "the list of Kubernetes, which has no place for prose",
			head: file("gates.yaml", `- {name: Cache, versionedSpecs: [{version: "1.34", preRelease: Deprecated, default: false}]}`),
		},
	})
}

func TestOtherExplanationsOfADeprecation(t *testing.T) {
	check(t, "unexplained-deprecation", lint.Warning, []example{
		{name: "after the version", head: source("// Deprecated: v1.34, the queue does this now", `const Cache = "Cache"`, "var gates = map[Feature]FeatureSpec{Cache: {Deprecated off}}")},
		{name: "a message", head: source(`func init() { RegisterFeatureGate(FeatureGate{Name: "Cache", State: Deprecated, Message: why()}) }`)},
		{
			name: "no message", head: source(`func init() { RegisterFeatureGate(FeatureGate{Name: "Cache", State: Deprecated}) }`),
			want: findings{{gate: "Cache", says: "nothing says why"}},
		},
	})
}
