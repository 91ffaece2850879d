package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestRedundantEntry(t *testing.T) {
	check(t, "redundant-entry", lint.Error, []example{
		{
			name: "the state of the entry before",
			head: versioned(`"Cache": {{1.33 Beta on}, {1.34 Beta on}},`),
			want: findings{{
				gate: "Cache",
				says: `Cache repeats "Beta, on by default" in its 1.34 entry`,
				at:   "{1.34 Beta on}",
			}},
			fixed: versioned(`"Cache": {{1.33 Beta on}},`),
		},
		{
			name: "another stage",
			head: versioned(`"Cache": {{1.33 Beta on}, {1.34 GA on}},`),
		},
		{
			name: "a flipped default",
			head: versioned(`"Cache": {{1.33 Beta off}, {1.34 Beta on}},`),
		},
		{
			name: "a later lock",
			head: versioned(`"Cache": {{1.33 GA on}, {1.34 GA on locked}},`),
		},
		{
			name: "the state of the entry before last",
			head: versioned(`"Cache": {{1.32 Beta on}, {1.33 Beta off}, {1.34 Beta on}},`),
		},
		{
			name:  "in the second declaration of a gate",
			head:  versioned(`"Cache": {{1.33 Beta on}},`).as("a.go").and(versioned(`"Cache": {{1.33 Beta on}, {1.34 Beta on}},`)),
			want:  findings{{gate: "Cache", says: "in its 1.34 entry"}},
			fixed: versioned(`"Cache": {{1.33 Beta on}},`),
		},
		{
			name: "removed from a registry",
			head: registry(`- {name: Cache, specs: [{1.32 Beta on}, {1.33 Beta on}], removed: "1.34"}`),
		},
	})
}

func TestRedundantEntryFixInGo(t *testing.T) {
	repeats := findings{{gate: "Cache", says: "in its 1.34 entry"}}
	check(t, "redundant-entry", lint.Error, []example{
		{
			name: "on a line of its own",
			head: versioned(
				`"Cache": {`,
				`	{1.33 Beta on},`,
				`	{1.34 Beta on},`,
				`},`,
			),
			want: repeats,
			fixed: versioned(
				`"Cache": {`,
				`	{1.33 Beta on},`,
				`},`,
			),
		},
		{
			name:  "between two others on its line",
			head:  versioned(`"Cache": {{1.33 Beta on}, {1.34 Beta on} , {1.35 GA on}},`),
			want:  repeats,
			fixed: versioned(`"Cache": {{1.33 Beta on}, {1.35 GA on}},`),
		},
		{
			name: "first on a line that it shares",
			head: versioned(
				`"Cache": {{1.33 Beta on},`,
				`	{1.34 Beta on}, {1.35 GA on}},`,
			),
			want: repeats,
			fixed: versioned(
				`"Cache": {{1.33 Beta on},`,
				`	{1.35 GA on}},`,
			),
		},
		{
			name: "its comments stay",
			head: versioned(
				`"Cache": {{1.33 Beta on},`,
				`	{ /* Not yet GA. */`,
				`		Version: version.MustParse("1.34"), PreRelease: Beta, Default: true,`,
				`	}, // It needs more soak time.`,
				`},`,
			),
			want: repeats,
			fixed: versioned(
				`"Cache": {{1.33 Beta on},`,
				`	/* Not yet GA. */`,
				`	// It needs more soak time.`,
				`},`,
			),
		},
		{
			name:  "entries in another file than the map",
			head:  versioned(`"Cache": entries,`).as("map.go").and(source(`var entries = VersionedSpecs{{1.33 Beta on}, {1.34 Beta on}}`)),
			want:  repeats,
			fixed: source(`var entries = VersionedSpecs{{1.33 Beta on}}`),
		},
		{
			name: "no fix where the next entry needs one of its version",
			head: versioned(`"Cache": {{1.33 Beta off}, {1.34 Beta off}, {1.34 Beta on min 1.34}},`),
			want: repeats,
		},
		{
			name:  "a fix where the next entry has another of its version",
			head:  versioned(`"Cache": {{1.34 Beta off}, {1.34 Beta off}, {1.34 Beta on min 1.34}},`),
			want:  repeats,
			fixed: versioned(`"Cache": {{1.34 Beta off}, {1.34 Beta on min 1.34}},`),
		},
	})
}

func TestRedundantEntryFixInYAML(t *testing.T) {
	repeats := findings{{gate: "Cache", says: "in its 1.34 entry"}}
	check(t, "redundant-entry", lint.Error, []example{
		{
			name: "over several lines, with a comment",
			head: registry(
				`- name: Cache`,
				`  specs:`,
				`  - {1.33 Beta on}`,
				`  - version: "1.34" # Not yet GA.`,
				`    stage: Beta`,
				`    default: true`,
			),
			want: repeats,
			fixed: registry(
				`- name: Cache`,
				`  specs:`,
				`  - {1.33 Beta on}`,
				`  # Not yet GA.`,
			),
		},
		{
			name: "on a last line with no line feed",
			head: tree{"gates.yaml": "schemaVersion: 1\ngates:\n- name: Cache\n  specs:\n  - {1.33 Beta on}\n  - {1.34 Beta on}"},
			want: repeats,
			fixed: registry(
				`- name: Cache`,
				`  specs:`,
				`  - {1.33 Beta on}`,
			),
		},
		{
			name: "no fix within brackets",
			head: registry(`- {name: Cache, specs: [{1.33 Beta on}, {1.34 Beta on}]}`),
			want: repeats,
		},
		{
			name: "no fix within brackets, even on a line of its own",
			head: registry(
				`- name: Cache`,
				`  specs: [{1.33 Beta on},`,
				`    {1.34 Beta on}]`,
			),
			want: repeats,
		},
	})
}
