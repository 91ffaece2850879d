package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestRemovalDue(t *testing.T) {
	check(t, "removal-due", lint.Warning, []example{
		{
			name: "the last release of the removal window",
			head: versioned(`"Cache": {{1.33 GA on locked}},`),
		},
		{
			name: "the first release after the removal window",
			head: versioned(`"Cache": {{1.32 GA on locked}},`),
			want: findings{{gate: "Cache", says: "due for removal since 1.35: it was locked in 1.32", at: `"Cache"`}},
		},
		{
			name: "long after the removal window",
			head: versioned(`"Cache": {{1.20 GA on locked}},`),
			want: findings{{gate: "Cache", says: "its removal window ends in 1.23"}},
		},
		{
			name: "the window starts at the lock and not at GA",
			head: versioned(`"Cache": {{1.20 GA on}, {1.33 GA on locked}},`),
		},
		{
			name: "a later locked entry does not restart the window",
			head: versioned(`"Cache": {{1.32 GA on locked}, {1.34 Deprecated on locked}},`),
			want: findings{{gate: "Cache", says: "it was locked in 1.32"}},
		},
		{
			name: "never locked",
			head: versioned(`"Cache": {{1.20 GA on}},`),
		},
		{
			name:   "a shorter window in the config",
			head:   versioned(`"Cache": {{1.34 GA on locked}},`),
			config: "gates: {removalWindow: 1}",
			want:   findings{{gate: "Cache", says: "its removal window ends in 1.35"}},
		},
		{
			name:   "a longer window in the config",
			head:   versioned(`"Cache": {{1.32 GA on locked}},`),
			config: "gates: {removalWindow: 4}",
		},
		{
			name: "the release that its comment names",
			head: unversioned(`"Cache": {Beta on}, // remove in 1.35`),
			want: findings{{gate: "Cache", says: "its comment says to remove it in 1.35"}},
		},
		{
			name: "the release before the one that its comment names",
			head: versioned(`"Cache": {{1.20 GA on locked}}, // remove in 1.36`),
		},
		{
			name: "a lock with no version to date it",
			head: unversioned(`"Cache": {GA on locked},`),
		},
		{
			name:     "an unknown version",
			head:     versioned(`"Cache": {{1.20 GA on locked}},`),
			building: unknown,
			skips:    true,
		},
		{
			name:     "an unknown version and no gates",
			head:     versioned(),
			building: unknown,
		},
		{
			name: "a gate of another project, which this one must stop listing",
			head: relisted(`{1.32 GA on locked}`),
			want: findings{{gate: "Cache", says: "remove the gate"}},
		},
		{
			name: "in a registry that has already removed another",
			head: registry(
				`- {name: Batch, specs: [{1.20 GA on locked}], removed: "1.23"}`,
				`- {name: Cache, specs: [{1.32 GA on locked}]}`,
			),
			want: findings{{gate: "Cache", says: "due for removal since 1.35"}},
		},
	})
}

func TestATombstoneIsNotDue(t *testing.T) {
	check(t, "removal-due", lint.Warning, []example{
		{name: "a record", head: unversioned("// Flag removed: v1.18", "// This is a now-removed gate, kept so that setting it does no harm.", `"Cache": {Alpha off},`)},
		{
			name: "a plan beside it", head: unversioned("// The feature was removed. The gate will be removed in 1.30.", `"Cache": {Alpha off},`),
			want: findings{{gate: "Cache", says: "remove it in 1.30"}},
		},
	})
}
