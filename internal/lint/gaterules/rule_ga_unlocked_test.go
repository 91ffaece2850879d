package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestGAUnlockedWithVersions(t *testing.T) {
	check(t, "ga-unlocked", lint.Warning, []example{
		{
			name: "the first release in which it is on",
			head: versioned(`"Cache": {{1.34 Beta off}, {1.35 GA on}},`),
		},
		{
			name: "the second release in which it is on",
			head: versioned(`"Cache": {{1.33 Beta off}, {1.34 GA on}},`),
			want: findings{{gate: "Cache", says: "Cache is GA but not locked", at: "{1.34 GA on}"}},
		},
		{
			name: "on from a release that is still to come",
			head: versioned(`"Cache": {{1.34 Beta off}, {1.36 GA on}},`),
		},
		{
			name: "newly GA but already on in beta",
			head: versioned(`"Cache": {{1.34 Beta on}, {1.35 GA on}},`),
			want: findings{{gate: "Cache", says: "GA but not locked"}},
		},
		{
			name: "on again after a release in which it was off",
			head: versioned(`"Cache": {{1.33 Beta on}, {1.34 Beta off}, {1.35 GA on}},`),
		},
		{
			name: "off, so there is no first release to allow for",
			head: versioned(`"Cache": {{1.35 GA off}},`),
			want: findings{{gate: "Cache", says: "lock it to its default"}},
		},
		{
			name: "locked",
			head: versioned(`"Cache": {{1.30 GA on locked}},`),
		},
		{
			name: "unlocked at the other stages",
			head: versioned(
				`"Batch": {{1.30 Beta on}},`,
				`"Cache": {{1.30 GA on}, {1.31 Deprecated on}},`,
			),
		},
		{
			name:     "an unknown version where it would decide",
			head:     versioned(`"Cache": {{1.30 GA on}},`),
			building: unknown,
			skips:    true,
		},
		{
			name:     "an unknown version where it would not decide",
			head:     versioned(`"Cache": {{1.30 Beta on}, {1.31 GA on}},`),
			building: unknown,
			want:     findings{{gate: "Cache", says: "GA but not locked"}},
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.30 GA on}`),
		},
		{
			name: "in a registry",
			head: registry(`- {name: Cache, specs: [{1.34 GA on}]}`),
			want: findings{{gate: "Cache", says: "GA but not locked"}},
		},
	})
}

func TestGAUnlockedWithoutVersions(t *testing.T) {
	off := unversioned(`"Cache": {Beta off},`)
	on := unversioned(`"Cache": {Beta on},`)
	ga := unversioned(`"Cache": {GA on},`)
	check(t, "ga-unlocked", lint.Warning, []example{
		{
			name:     "off in the last release",
			head:     ga,
			releases: map[string]tree{"1.33": on, "1.34": off},
		},
		{
			name:     "on in the last release",
			head:     ga,
			releases: map[string]tree{"1.33": off, "1.34": on},
			want:     findings{{gate: "Cache", says: "GA but not locked"}},
		},
		{
			name:     "absent from the last release",
			head:     ga,
			releases: map[string]tree{"1.34": unversioned()},
		},
		{
			name: "off at the base, with no release to ask",
			base: off,
			head: ga,
		},
		{
			name: "on at the base, with no release to ask",
			base: on,
			head: ga,
			want: findings{{gate: "Cache", says: "GA but not locked"}},
		},
		{
			name: "absent from the base, with no release to ask",
			base: unversioned(),
			head: ga,
		},
		{
			name:     "on at the base but off in the last release",
			base:     on,
			head:     ga,
			releases: map[string]tree{"1.34": off},
		},
		{
			name: "no stage, which means GA",
			head: unversioned(`"Cache": {Default: false},`),
			want: findings{{gate: "Cache", says: "GA but not locked"}},
		},
		{
			name: "neither a release nor a base shows that it is newly on",
			head: ga,
			want: findings{{gate: "Cache", says: "GA but not locked"}},
		},
	})
}
