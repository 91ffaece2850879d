package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestHistoryRewritten(t *testing.T) {
	check(t, "history-rewritten", lint.Error, []example{
		{
			name: "the entry of the last release is changed",
			base: versioned(`"Cache": {{1.33 Alpha off}, {1.34 Beta off}},`),
			head: versioned(`"Cache": {{1.33 Alpha off}, {1.34 Beta on}},`),
			want: findings{{
				gate: "Cache",
				says: `released as "1.34 Beta, off by default", and now says "Beta, on by default"`,
				at:   "{1.34 Beta on}",
			}},
		},
		{
			name: "the entry of the version in development is changed",
			base: versioned(`"Cache": {{1.35 Beta off}},`),
			head: versioned(`"Cache": {{1.35 Beta on}},`),
		},
		{
			name:     "the entry of a version that was not out before the change",
			base:     versioned(`"Cache": {{1.34 Beta off}},`),
			head:     versioned(`"Cache": {{1.34 Beta on}},`),
			released: "1.33",
		},
		{
			name: "the first entry is locked afterwards",
			base: versioned(`"Cache": {{1.30 GA on}},`),
			head: versioned(`"Cache": {{1.30 GA on locked}},`),
			want: findings{{
				gate: "Cache",
				says: `now says "GA, locked on"; restore it, and add an entry for 1.35`,
				at:   "{1.30 GA on locked}",
			}},
		},
		{
			name: "an entry is deleted",
			base: versioned(`"Cache": {{1.33 Alpha off}, {1.34 Beta on}},`),
			head: versioned(`"Cache": {{1.34 Beta on}},`),
			want: findings{{gate: "Cache", says: `"1.33 Alpha, off by default", and that entry is gone`, at: `"Cache"`}},
		},
		{
			name: "an entry is moved to the version in development",
			base: versioned(`"Cache": {{1.34 Beta on}},`),
			head: versioned(`"Cache": {{1.35 Beta on}},`),
			want: findings{{gate: "Cache", says: "that entry is gone"}},
		},
		{
			name: "an entry that waits is deleted, and its partner stays",
			base: versioned(`"Cache": {{1.34 Beta off}, {1.34 Beta on min 1.34}},`),
			head: versioned(`"Cache": {{1.34 Beta off}},`),
			want: findings{{gate: "Cache", says: "that entry is gone"}},
		},
		{
			name: "a redundant entry is deleted",
			base: versioned(`"Cache": {{1.33 Beta on}, {1.34 Beta on}},`),
			head: versioned(`"Cache": {{1.33 Beta on}},`),
		},
		{
			name: "an entry is added",
			base: versioned(`"Cache": {{1.34 Alpha off}},`),
			head: versioned(`"Cache": {{1.34 Alpha off}, {1.35 Beta on}},`),
		},
		{
			name: "the whole gate is removed",
			base: versioned(`"Cache": {{1.34 Beta on}},`),
			head: versioned(),
		},
		{
			name: "no versions at the base",
			base: unversioned(`"Cache": {Beta off},`),
			head: unversioned(`"Cache": {Beta on},`),
		},
		{
			name:     "an unknown version",
			base:     versioned(`"Cache": {{1.30 Beta off}},`),
			head:     versioned(`"Cache": {{1.30 Beta on}},`),
			building: unknown,
			skips:    true,
		},
		{
			name: "a gate of another project",
			base: relisted(`{1.30 Beta off}`),
			head: relisted(`{1.30 Beta on}`),
		},
		{
			name: "in a registry",
			base: registry(`- {name: Cache, specs: [{1.34 Beta off}]}`),
			head: registry(`- {name: Cache, specs: [{1.34 Beta on}]}`),
			want: findings{{gate: "Cache", says: `now says "Beta, on by default"`}},
		},
	})
}

func TestAnUnversionedGateGoesBack(t *testing.T) {
	alpha, beta := unversioned(`"Cache": {Alpha off},`), unversioned(`"Cache": {Beta on},`)
	check(t, "history-rewritten", lint.Warning, []example{
		{name: "from its released stage", releases: map[string]tree{"1.34": beta}, base: beta, head: alpha, want: findings{{gate: "Cache", says: `released as "Beta, on by default"`}}},
		{name: "from a stage that was never released", releases: map[string]tree{"1.34": alpha}, base: beta, head: alpha},
		{name: "before this change", releases: map[string]tree{"1.34": beta}, base: alpha, head: alpha},
		{name: "only its default", releases: map[string]tree{"1.34": beta}, base: beta, head: unversioned(`"Cache": {Beta off},`)},
	})
}
