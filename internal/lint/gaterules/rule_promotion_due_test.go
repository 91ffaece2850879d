package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestPromotionDue(t *testing.T) {
	beta := func(comment string) tree {
		return versioned(`"Cache": {{1.30 Alpha off}, {1.32 Beta on}}, // ` + comment)
	}
	check(t, "promotion-due", lint.Warning, []example{
		{name: "the version has come", head: beta("GA in 1.35"), want: findings{{gate: "Cache", says: "was to be GA in 1.35, and is still Beta", at: "GA in"}}},
		{name: "it is past", head: beta("promote to stable by v1.33"), want: findings{{gate: "Cache", says: "GA in 1.33"}}},
		{name: "it is the next", head: beta("GA in 1.36")},
		{name: "it was put off", head: beta("GA in 1.34, or else GA in 1.36")},
		{name: "the stage is reached", head: beta("beta in 1.32")},
		{name: "a record", head: beta("it was GA in 1.33")},
		{name: "another project's plan", head: beta("needs Kubernetes' Foo, GA in 1.33")},
		{name: "what it needs", head: beta("Needs sidecars (GA in 1.33)")},
		{name: "from before the gate", head: beta("GA in 1.20")},
		{name: "another numbering", head: beta("GA in 0.18")},
		{name: "no version is known", building: unknown, head: beta("GA in 1.35"), skips: true},
		{name: "no version is known, and none is needed", building: unknown, head: beta("fast")},
	})
}
