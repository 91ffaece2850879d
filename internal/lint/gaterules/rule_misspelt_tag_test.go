package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestMisspeltTag(t *testing.T) {
	saying := func(comment string) tree { return unversioned("// "+comment, `"Cache": {Beta on},`) }
	check(t, "misspelt-tag", lint.Warning, []example{
		{
			name:  "two letters swapped",
			head:  saying("onwer: @dev-a"),
			want:  findings{{gate: "Cache", says: `has the tag "onwer:"; write "owner:"`, at: "onwer"}},
			fixed: saying("owner: @dev-a"),
		},
		{
			name:  "one wrong letter",
			head:  saying("key: https://kep.k8s.io/12"),
			want:  findings{{gate: "Cache", says: `write "kep:"`}},
			fixed: saying("kep: https://kep.k8s.io/12"),
		},
		{
			name: "two wrong letters",
			head: saying("other: @dev-a"),
		},
		{
			name: "the right letters, but more than two out of place",
			head: saying("renwo: @dev-a"),
		},
		{
			name:  "a letter missing",
			head:  saying("isue: #12"),
			want:  findings{{gate: "Cache", says: `write "issue:"`}},
			fixed: saying("issue: #12"),
		},
		{
			name:  "a letter too many",
			head:  saying("allpha: v1.30"),
			want:  findings{{gate: "Cache", says: `write "alpha:"`}},
			fixed: saying("alpha: v1.30"),
		},
		{
			name:  "capitals, which the message keeps",
			head:  saying("Bta: 1.31"),
			want:  findings{{gate: "Cache", says: `has the tag "Bta:"; write "beta:"`}},
			fixed: saying("beta: 1.31"),
		},
		{
			name:  "a space before the colon",
			head:  saying("kep : keps/12-cache"),
			want:  findings{{gate: "Cache", says: `has the tag "kep :"`}},
			fixed: saying("kep: keps/12-cache"),
		},
		{
			name:  "a space and a slip",
			head:  saying("onwer : @dev-a"),
			want:  findings{{gate: "Cache", says: `has the tag "onwer :"`}},
			fixed: saying("owner: @dev-a"),
		},
		{
			name: "values that do not suit the tags",
			head: unversioned(
				`// onwer: whoever runs it`,
				`// key: the name of the pod`,
				`// isue: it is slow`,
				`// allpha: soon`,
				`// meta: data`,
				`"Cache": {Beta on},`,
			),
		},
		{
			name: "the right tags, in any letter case and number",
			head: unversioned(
				`// Owners: @dev-a, @dev-b`,
				`// KEP: https://kep.k8s.io/12`,
				`// issue: #12`,
				`// Alpha: v1.30`,
				`// beta: v1.31`,
				`"Cache": {Beta on},`,
			),
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Beta on}`, "// onwer: @dev-a"),
		},
		{
			name:  "in a registry",
			head:  registry(`- {name: Cache, specs: [{Beta on}]} # onwer: @dev-a`),
			want:  findings{{gate: "Cache", says: `write "owner:"`}},
			fixed: registry(`- {name: Cache, specs: [{Beta on}]} # owner: @dev-a`),
		},
	})
}

func TestAProjectsOwnTagIsNoSlip(t *testing.T) {
	check(t, "misspelt-tag", lint.Warning, []example{
		{name: "used throughout", head: commented("key: https://example.com/1", "key: https://example.com/2", "plain")},
		{name: "beside the real link", head: commented("kep: https://kep.k8s.io/1\n// key: https://example.com/keys")},
		{name: "another kind of proposal", head: commented("gep: https://example.com/1")},
	})
}
