package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestWrongVersionOfAnEntry(t *testing.T) {
	alpha := versioned(`"Cache": {{1.30 Alpha off}},`)
	check(t, "wrong-version", lint.Error, []example{
		{
			name: "the version in development",
			base: alpha,
			head: versioned(`"Cache": {{1.30 Alpha off}, {1.35 Beta on}},`),
		},
		{
			name: "the last release",
			base: alpha,
			head: versioned(`"Cache": {{1.30 Alpha off}, {1.34 Beta on}},`),
			want: findings{{gate: "Cache", says: "is for 1.34, but the version in development is 1.35", at: "{1.34 Beta on}"}},
		},
		{
			name: "the release after the one in development",
			base: alpha,
			head: versioned(`"Cache": {{1.30 Alpha off}, {1.36 Beta on}},`),
			want: findings{{gate: "Cache", says: "the new entry of Cache is for 1.36", at: "{1.36 Beta on}"}},
		},
		{
			name:     "an earlier version that was not out before the change",
			base:     alpha,
			head:     versioned(`"Cache": {{1.30 Alpha off}, {1.34 Beta on}},`),
			released: "1.33",
		},
		{
			name:     "the version of a release branch",
			base:     alpha,
			head:     versioned(`"Cache": {{1.30 Alpha off}, {1.35 Beta on}},`),
			released: "1.35",
		},
		{
			name: "an old entry that was changed in place",
			base: alpha,
			head: versioned(`"Cache": {{1.30 Beta on}},`),
		},
		{
			name: "a second entry for an old version",
			base: versioned(`"Cache": {{1.30 Beta off}},`),
			head: versioned(`"Cache": {{1.30 Beta off}, {1.30 Beta on min 1.30}},`),
			want: findings{{gate: "Cache", says: "is for 1.30", at: "{1.30 Beta on min 1.30}"}},
		},
		{
			name: "versions that are given in hindsight",
			base: unversioned(`"Cache": {Beta on},`),
			head: versioned(`"Cache": {{1.29 Alpha off}, {1.30 Beta on}},`),
		},
		{
			name:     "an unknown version and a new entry",
			base:     alpha,
			head:     versioned(`"Cache": {{1.30 Alpha off}, {1.31 Beta on}},`),
			building: unknown,
			skips:    true,
		},
		{
			name:     "an unknown version and no new entry",
			base:     alpha,
			head:     alpha,
			building: unknown,
		},
		{
			name: "in a registry",
			base: registry(`- {name: Cache, specs: [{1.30 Alpha off}]}`),
			head: registry(`- {name: Cache, specs: [{1.30 Alpha off}, {1.34 Beta on}]}`),
			want: findings{{gate: "Cache", says: "is for 1.34"}},
		},
	})
}

func TestWrongVersionOfANewGate(t *testing.T) {
	none := versioned()
	alpha := versioned(`"Cache": {{1.30 Alpha off}},`)
	check(t, "wrong-version", lint.Error, []example{
		{
			name: "an old version",
			base: none,
			head: alpha,
			want: findings{{gate: "Cache", says: "is for 1.30"}},
		},
		{
			name: "no versions at all",
			base: none,
			head: unversioned(`"Cache": {Alpha off},`),
		},
		{
			name: "a 1.0 entry for the time before it",
			base: none,
			head: versioned(`"Cache": {{1.0 GA on}, {1.35 Deprecated on}},`),
		},
		{
			name: "a 1.1 entry for the time before it",
			base: none,
			head: versioned(`"Cache": {{1.1 GA on}, {1.35 Deprecated on}},`),
			want: findings{{gate: "Cache", says: "is for 1.1,"}},
		},
		{
			name: "a 1.0 entry that is not the first",
			base: none,
			head: versioned(`"Cache": {{0.0 Beta on}, {1.0 GA on}},`),
			want: findings{{gate: "Cache", says: "is for 1.0,"}},
		},
		{
			name:     "a 1.0 entry in a project at major version 0",
			base:     none,
			head:     versioned(`"Cache": {{1.0 GA on}},`),
			building: "0.9",
		},
		{
			name:     "a 2.0 entry in a project at major version 2",
			base:     none,
			head:     versioned(`"Cache": {{2.0 GA on}},`),
			building: "2.5",
		},
		{
			name: "a 2.0 entry in a project at major version 1",
			base: none,
			head: versioned(`"Cache": {{2.0 GA on}},`),
			want: findings{{gate: "Cache", says: "is for 2.0,"}},
		},
		{
			name: "renamed with its history",
			base: versioned(`"Store": {{1.30 Alpha off}},`),
			head: alpha,
		},
		{
			name: "in place of a gate with another history",
			base: versioned(`"Store": {{1.29 Alpha off}},`),
			head: alpha,
			want: findings{{gate: "Cache", says: "is for 1.30"}},
		},
		{
			name: "copied from a gate that stays",
			base: versioned(`"Store": {{1.30 Alpha off}},`),
			head: versioned(
				`"Cache": {{1.30 Alpha off}},`,
				`"Store": {{1.30 Alpha off}},`,
			),
			want: findings{{gate: "Cache", says: "is for 1.30"}},
		},
		{
			name:  "moved into the paths that were asked for",
			base:  alpha.as("old/gates.go"),
			head:  alpha.as("new/gates.go"),
			paths: []string{"new"},
		},
		{
			name: "moved in beside an old gate that gets a wrong entry",
			base: alpha,
			head: versioned(
				`"Batch": {{1.35 Alpha off}},`,
				`"Cache": {{1.30 Alpha off}, {1.31 Beta on}},`,
			),
			want: findings{{gate: "Cache", says: "is for 1.31"}},
		},
		{
			name: "copied from another project with its history",
			base: none,
			head: versioned(`"Upstream": {{1.29 Alpha off}, {1.30 Beta on}},`),
		},
		{
			name: "the name of another project's gate, but no history",
			base: none,
			head: versioned(`"Upstream": {{1.30 Alpha off}},`),
			want: findings{{gate: "Upstream", says: "is for 1.30"}},
		},
		{
			name: "a history, but no other project that has it",
			base: none,
			head: versioned(`"Cache": {{1.29 Alpha off}, {1.30 Beta on}},`),
			want: findings{
				{gate: "Cache", says: "is for 1.29"},
				{gate: "Cache", says: "is for 1.30"},
			},
		},
		{
			name:       "unreadable at the base",
			base:       versioned(`"Cache": entries(),`),
			head:       alpha,
			unreadable: true,
		},
		{
			name: "a gate of another project",
			base: none,
			head: relisted(`{1.30 Alpha off}`),
		},
	})
}

func TestWrongVersionAndBackports(t *testing.T) {
	check(t, "wrong-version", lint.Error, []example{
		{
			name: "a patch carries it", base: versioned(), head: versioned(`"Cache": {{1.33 Beta on}},`),
			patches: map[string]tree{"1.33": versioned(`"Cache": {{1.33 Beta on}},`)},
		},
		{
			name: "a patch has it in another state", base: versioned(), head: versioned(`"Cache": {{1.33 Beta on}},`),
			patches: map[string]tree{"1.33": versioned(`"Cache": {{1.33 Alpha off}},`)},
			want:    findings{{gate: "Cache", says: `if a backport is planned, waive it with "// gatelog:ignore wrong-version`}},
		},
		{
			name: "only a later line has it", base: versioned(), head: versioned(`"Cache": {{1.33 Beta on}},`),
			patches: map[string]tree{"1.34": versioned(`"Cache": {{1.33 Beta on}},`)},
			want:    findings{{gate: "Cache", says: "is for 1.33"}},
		},
		{
			name: "a released entry moves back to its backport", also: "history-rewritten",
			base: versioned(`"Cache": {{1.34 Beta on}},`), head: versioned(`"Cache": {{1.33 Beta on}},`),
			patches: map[string]tree{"1.33": versioned(`"Cache": {{1.33 Beta on}},`)},
		},
	})
}

func TestWrongVersionWhereTagsSkipMinorVersions(t *testing.T) {
	old := `"Old": {{1.30 Beta on}},`
	check(t, "wrong-version", lint.Error, []example{
		{name: "any later version", guessed: true, base: versioned(old), head: versioned(old, `"Cache": {{2.3 Alpha off}},`)},
		{name: "a released one", guessed: true, base: versioned(old), head: versioned(old, `"Cache": {{1.34 Alpha off}},`), want: findings{{gate: "Cache", says: "is for 1.34"}}},
	})
}

func TestWrongVersionInAStageLine(t *testing.T) {
	gate := func(name, state string, comment ...string) tree {
		return source(append(comment, `const `+name+` Feature = "`+name+`"`, `var gates = map[Feature]FeatureSpec{`+name+`: {`+state+`}}`)...)
	}
	alpha := gate("Cache", "Alpha off", "// alpha: v1.30.0")
	wrong := findings{{gate: "Cache", says: "stage line of Cache is for 1.34, but the version in development is 1.35", at: "beta: v1.34"}}
	check(t, "wrong-version", lint.Warning, []example{
		{name: "a promotion for a past release", base: alpha, head: gate("Cache", "Beta on", "// alpha: v1.30.0", "// beta: v1.34.0"), want: wrong},
		{name: "a new gate", base: source(), head: gate("Cache", "Beta on", "// beta: v1.34.0"), want: wrong},
		{name: "a backport", patches: map[string]tree{"1.34": gate("Cache", "Beta on")}, base: alpha, head: gate("Cache", "Beta on", "// beta: v1.34.0")},
		{name: "the right version", base: alpha, head: gate("Cache", "Beta on", "// alpha: v1.30.0", "// beta: v1.35.0")},
		{name: "a line that is added in hindsight", base: gate("Cache", "Alpha off"), head: alpha},
		{name: "a plan", base: alpha, head: gate("Cache", "Alpha off", "// alpha: v1.30.0", "// beta: v1.38.0")},
		{name: "another numbering", base: source(), head: gate("Cache", "Beta on", "// beta: v0.4")},
		{name: "a renamed gate", base: alpha, head: gate("Store", "Alpha off", "// alpha: v1.30.0")},
		{name: "no version is known", building: unknown, base: source(), head: alpha, skips: true},
	})
}
