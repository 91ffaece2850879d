package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestLockedEarly(t *testing.T) {
	check(t, "locked-early", lint.Error, []example{
		{
			name: "locked while alpha",
			head: unversioned(`"Cache": {Alpha off locked},`),
			want: findings{{gate: "Cache", says: "Cache is locked while still Alpha"}},
		},
		{
			name: "locked while beta",
			head: versioned(`"Cache": {{1.33 Beta on}, {1.34 Beta on locked}},`),
			want: findings{{gate: "Cache", says: "locked while still Beta", at: "{1.34 Beta on locked}"}},
		},
		{
			name: "alpha and beta with no lock",
			head: unversioned(
				`"Batch": {Alpha off},`,
				`"Cache": {Beta on},`,
			),
		},
		{
			name: "locked once GA or deprecated",
			head: unversioned(
				`"Batch": {GA on locked},`,
				`"Cache": {Deprecated off locked},`,
			),
		},
		{
			name: "locked early only in an earlier entry",
			head: versioned(`"Cache": {{1.33 Beta on locked}, {1.34 GA on locked}},`),
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Beta on locked}`),
		},
		{
			name: "in a registry",
			head: registry(`- {name: Cache, specs: [{1.34 Beta on locked}]}`),
			want: findings{{gate: "Cache", says: "locked while still Beta"}},
		},
	})
}
