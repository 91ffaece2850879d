package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestInvalidLifecycle(t *testing.T) {
	check(t, "invalid-lifecycle", lint.Error, []example{
		{
			name: "a whole life",
			head: versioned(`"Cache": {{1.30 Alpha off}, {1.31 Beta on}, {1.32 GA on locked}, {1.33 Deprecated on locked}},`),
		},
		{
			name: "no version where the map wants one",
			head: versioned(`"Cache": {{1.33 Alpha off}, {Beta on}},`),
			want: findings{{gate: "Cache", says: "an entry of Cache has no version", at: "{Beta on}"}},
		},
		{
			name: "no version where the map wants none",
			head: unversioned(`"Cache": {Beta on},`),
		},
		{
			name: "a patch version",
			head: versioned(`"Cache": {{1.34.0 Beta on}},`),
			want: findings{{
				gate: "Cache",
				says: "has a patch version, so the program would panic at start-up; write it as 1.34",
			}},
		},
		{
			name: "a version that falls",
			head: versioned(`"Cache": {{1.34 Alpha off}, {1.33 Beta on}},`),
			want: findings{{gate: "Cache", says: "decreasing order", at: "{1.33 Beta on}"}},
		},
		{
			name: "a version that stays",
			head: versioned(`"Cache": {{1.34 Alpha off}, {1.34 Beta on}},`),
			want: findings{{gate: "Cache", says: "duplicate entries", at: "{1.34 Beta on}"}},
		},
		{
			name: "a version that stays, for an entry that waits",
			head: versioned(`"Cache": {{1.34 Beta off}, {1.34 Beta on min 1.34}},`),
		},
		{
			name: "a stage that goes back",
			head: versioned(`"Cache": {{1.33 Beta off}, {1.34 Alpha off}},`),
			want: findings{{gate: "Cache", says: "regresses stability", at: "{1.34 Alpha off}"}},
		},
		{
			name: "a lock that is lifted",
			head: versioned(`"Cache": {{1.33 GA on locked}, {1.34 GA on}},`),
			want: findings{{gate: "Cache", says: "must not unlock", at: "{1.34 GA on}"}},
		},
		{
			name: "deprecated from the start",
			head: versioned(`"Cache": {{1.34 Deprecated off}},`),
			want: findings{{gate: "Cache", says: "must provide a 1.0 entry"}},
		},
		{
			name: "deprecated after a 1.0 entry",
			head: versioned(`"Cache": {{1.0 GA on}, {1.34 Deprecated off}},`),
		},
		{
			name: "a sound entry after a faulty one",
			head: versioned(`"Cache": {{1.32 Beta off}, {1.33 Alpha off}, {1.34 GA on}},`),
			want: findings{{gate: "Cache", says: "correct the entry", at: "{1.33 Alpha off}"}},
		},
		{
			name: "two faults, each at its own entry",
			head: versioned(`"Cache": {{1.32 GA on}, {1.33 Beta on}, {1.34 Alpha off}},`),
			want: findings{
				{gate: "Cache", says: "would panic", at: "{1.33 Beta on}"},
				{gate: "Cache", says: "would panic", at: "{1.34 Alpha off}"},
			},
		},
		{
			name: "a redundant entry, which has a rule of its own",
			head: versioned(`"Cache": {{1.33 Beta on}, {1.34 Beta on}},`),
		},
		{
			name: "a version that falls only from that of a redundant entry",
			head: versioned(`"Cache": {{1.32 Beta on}, {1.34 Beta on}, {1.33 GA on}},`),
		},
		{
			name: "an entry that waits on the repeat of a faulty one",
			head: versioned(`"Cache": {{1.33 Deprecated off}, {1.34 Deprecated off}, {1.34 Deprecated on min 1.34}},`),
			want: findings{
				{gate: "Cache", says: "would panic", at: "{1.33 Deprecated off}"},
				{gate: "Cache", says: "would panic", at: "{1.34 Deprecated on min 1.34}"},
			},
		},
		{
			name: "an entry that waits on a redundant one",
			head: versioned(`"Cache": {{1.33 Beta off}, {1.34 Beta off}, {1.34 Beta on min 1.34}},`),
		},
		{
			name: "in a registry that has already removed another",
			head: registry(
				`- {name: Batch, specs: [{1.30 GA on}, {1.31 Beta on}], removed: "1.32"}`,
				`- {name: Cache, specs: [{1.30 GA on}, {1.31 Beta on}]}`,
			),
			want: findings{{gate: "Cache", says: "would panic"}},
		},
	})
}
