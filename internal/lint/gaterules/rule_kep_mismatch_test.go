package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestKEPMismatch(t *testing.T) {
	cache := versioned(
		`// kep: https://kep.k8s.io/12`,
		`"Cache": {{1.30 Alpha off}, {1.31 Beta off}, {1.32 Beta on}, {1.33 GA on}},`,
	)
	saying := func(lines ...string) []tree { return []tree{proposal("sig-node/12-cache", lines...)} }
	check(t, "kep-mismatch", lint.Note, []example{
		{
			name: "the same milestones, where a stage starts at its first entry",
			head: cache,
			keps: saying("feature-gates: [Cache]", "milestone: {alpha: v1.30, beta: v1.31, stable: v1.33}"),
		},
		{
			name: "the KEP lists another gate",
			head: cache,
			keps: saying("feature-gates: [Store]"),
			want: findings{{gate: "Cache", says: "keps/sig-node/12-cache does not list Cache", at: "kep: "}},
		},
		{
			name: "the KEP is one release early",
			head: cache,
			keps: saying("feature-gates: [Cache]", "milestone: {alpha: v1.29}"),
			want: findings{{
				gate: "Cache",
				says: "reached Alpha in 1.30 (the KEP says 1.29); correct it in keps/sig-node/12-cache",
			}},
		},
		{
			name: "the KEP is one release late, twice",
			head: cache,
			keps: saying("feature-gates: [Cache]", "milestone: {beta: v1.32, stable: v1.34}"),
			want: findings{{gate: "Cache", says: "Beta in 1.31 (the KEP says 1.32) and GA in 1.33 (the KEP says 1.34)"}},
		},
		{
			name: "the milestones are those of a gate that is listed before it",
			head: cache,
			keps: saying("feature-gates: [Store, Cache]", "milestone: {alpha: v1.29}"),
		},
		{
			name: "a placeholder in the KEP",
			head: cache,
			keps: saying("feature-gates: [Cache]", "milestone: {alpha: v0.0}"),
		},
		{
			name: "a placeholder in the gate, and a stage that it has not reached",
			head: versioned(`"Cache": {{1.0 Beta on}}, // kep: https://kep.k8s.io/12`),
			keps: saying("feature-gates: [Cache]", "milestone: {beta: v1.31, stable: v1.36}"),
		},
		{
			name: "the KEP cannot be read",
			head: cache,
			keps: saying("feature-gates: ["),
		},
		{
			name: "the KEP does not exist, which has a rule of its own",
			head: cache,
			keps: []tree{proposal("sig-node/13-store", "feature-gates: [Store]")},
		},
		{
			name: "only the second of two KEPs lists it",
			head: versioned(
				`// kep: https://kep.k8s.io/13`,
				`// kep: https://kep.k8s.io/12`,
				`"Cache": {{1.30 Alpha off}},`,
			),
			keps: append(saying("feature-gates: [Cache]", "milestone: {alpha: v1.29}"), proposal("sig-node/13-store", "title: Store")),
			want: findings{{gate: "Cache", says: "correct it in keps/sig-node/12-cache", at: "kep: https://kep.k8s.io/13"}},
		},
		{
			name: "its own KEP, and not that of Kubernetes with the same number",
			head: citing("keps/12-cache"),
			keps: append(saying("feature-gates: [Cache]"), proposal("12-cache", "feature-gates: [Store]")),
			want: findings{{gate: "Cache", says: "keps/12-cache does not list Cache"}},
		},
		{
			name: "its own KEP, which only the tree shows to be its own",
			head: citing("https://example.com/org/app/tree/v1/keps/12-cache").and(proposal("12-cache")),
			keps: []tree{proposal("12-cache", "feature-gates: [Store]")},
			want: findings{{gate: "Cache", says: "keps/12-cache does not list Cache"}},
		},
		{
			name:     "no KEPs to check against",
			head:     cache,
			abstains: true,
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Beta on}`, "// kep: https://kep.k8s.io/12"),
			keps: saying("feature-gates: [Store]"),
		},
		{
			name: "in a registry",
			head: registry(`- {name: Cache, specs: [{Beta on}], links: ["https://kep.k8s.io/12"]}`),
			keps: saying("feature-gates: [Store]"),
			want: findings{{gate: "Cache", says: "does not list Cache"}},
		},
	})
}
