package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestMissingMarker(t *testing.T) {
	cache := unversioned(`"Cache2": {Beta on},`)
	marked := cache.and(source(`// +featureGate=Cache2`).as("other.go"))
	field := func(comment string) tree {
		return source("type Spec struct {", comment, "Size int `json:\"size\"`", "}").as("types.go")
	}
	tied := findings{{gate: "Cache2", says: "the comment on Size ties it to Cache2"}}
	check(t, "missing-marker", lint.Warning, []example{
		{
			name: "the name before the words",
			head: marked.and(field("// It needs the Cache2 feature gate.")),
			want: findings{{gate: "Cache2", says: `add "// +featureGate=Cache2"`, at: "Size"}},
		},
		{
			name: "one word between the name and the words",
			head: marked.and(field("// It needs the Cache2 alpha feature gate.")),
			want: tied,
		},
		{
			name: "two words between the name and the words",
			head: marked.and(field("// It sizes the Cache2 if some feature gate is on.")),
		},
		{
			name: "the name after the words, in capitals",
			head: marked.and(field("// Feature Gate: Cache2.")),
			want: tied,
		},
		{
			name: "the name after a flag",
			head: marked.and(field("// It is gated, so set the flag Cache2.")),
			want: tied,
		},
		{
			name: "gated behind the name",
			head: marked.and(field("// It is gated behind the Cache2 switch.")),
			want: tied,
		},
		{
			name: "a name that is no gate",
			head: marked.and(field("// It needs the Store feature gate.")),
		},
		{
			name: "the field has its marker",
			head: marked.and(field("// It needs the Cache2 feature gate.\n// +featureGate=Cache2")),
		},
		{
			name: "the field has no json tag",
			head: marked.and(source(
				`type Spec struct {`,
				`// It needs the Cache2 feature gate.`,
				`Size int`,
				`}`,
			).as("types.go")),
		},
		{
			name: "a project that uses no markers",
			head: cache.and(field("// It needs the Cache2 feature gate.")),
		},
		{
			name:     "a registry that belongs to no tree",
			head:     registry(`- {name: Cache2, specs: [{Beta on}]}`),
			outside:  true,
			abstains: true,
		},
	})
}
