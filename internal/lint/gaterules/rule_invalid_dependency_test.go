package gaterules_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

// dependencies is a file with these lines in a map of dependencies.
func dependencies(lines ...string) tree {
	return source("var needs = map[Feature][]Feature{", strings.Join(lines, "\n"), "}").as("needs.go")
}

func TestInvalidDependencyOnAState(t *testing.T) {
	cacheNeedsStore := dependencies(`"Cache": {"Store"},`)
	check(t, "invalid-dependency", lint.Error, []example{
		{
			name: "as stable",
			head: unversioned(`"Cache": {Beta on}, "Store": {Beta on},`).and(cacheNeedsStore),
		},
		{
			name: "more stable, on and locked",
			head: unversioned(`"Cache": {Alpha off}, "Store": {GA on locked},`).and(cacheNeedsStore),
		},
		{
			name: "beta on alpha",
			head: unversioned(`"Cache": {Beta off}, "Store": {Alpha off},`).and(cacheNeedsStore),
			want: findings{{
				gate: "Cache",
				says: "Cache is Beta, off by default but depends on Store, which is Alpha",
				at:   `"Store"`,
			}},
		},
		{
			name: "GA on beta",
			head: unversioned(`"Cache": {GA on}, "Store": {Beta on},`).and(cacheNeedsStore),
			want: findings{{gate: "Cache", says: "which is Beta, on by default; change one of the gates"}},
		},
		{
			name: "alpha on deprecated",
			head: unversioned(`"Cache": {Alpha off}, "Store": {Deprecated off},`).and(cacheNeedsStore),
			want: findings{{gate: "Cache", says: "which is Deprecated"}},
		},
		{
			name: "deprecated on alpha",
			head: unversioned(`"Cache": {Deprecated off}, "Store": {Alpha off},`).and(cacheNeedsStore),
		},
		{
			name: "on, and needs one that is off",
			head: unversioned(`"Cache": {Beta on}, "Store": {Beta off},`).and(cacheNeedsStore),
			want: findings{{gate: "Cache", says: "which is Beta, off by default"}},
		},
		{
			name: "locked, and needs one that is not",
			head: unversioned(`"Cache": {GA on locked}, "Store": {GA on},`).and(cacheNeedsStore),
			want: findings{{gate: "Cache", says: "Cache is GA, locked on but depends on Store, which is GA, on by default"}},
		},
		{
			name: "promoted in the same release",
			head: versioned(
				`"Cache": {{1.33 Alpha off}, {1.34 Beta on}},`,
				`"Store": {{1.33 Alpha off}, {1.34 Beta on}},`,
			).and(cacheNeedsStore),
		},
		{
			name: "promoted one release sooner",
			head: versioned(
				`"Cache": {{1.33 Alpha off}, {1.34 Beta on}},`,
				`"Store": {{1.33 Alpha off}, {1.35 Beta on}},`,
			).and(cacheNeedsStore),
			want: findings{{gate: "Cache", says: "in 1.34, Cache is Beta"}},
		},
		{
			name: "the needed gate turns off later",
			head: versioned(
				`"Cache": {{1.33 Beta on}},`,
				`"Store": {{1.33 Beta on}, {1.34 Beta off}},`,
			).and(cacheNeedsStore),
			want: findings{{
				gate: "Cache",
				says: "in 1.34, Cache is Beta, on by default but depends on Store, which is Beta, off",
			}},
		},
		{
			name: "the needed gate was deprecated before this one existed",
			head: versioned(
				`"Cache": {{1.34 Deprecated off}},`,
				`"Store": {{1.30 Beta on}, {1.31 Deprecated off}},`,
			).and(cacheNeedsStore),
		},
		{
			name: "beta before the needed gate exists",
			head: versioned(`"Cache": {{1.33 Beta off}}, "Store": {{1.34 Beta off}},`).and(cacheNeedsStore),
			want: findings{{
				gate: "Cache",
				says: "in 1.33, Cache is Beta, off by default but depends on Store, which does not exist yet",
			}},
		},
		{
			name: "alpha before the needed gate exists",
			head: versioned(`"Cache": {{1.33 Alpha off}}, "Store": {{1.34 Alpha off}},`).and(cacheNeedsStore),
		},
		{
			name: "on only in an entry that waits, which the library judges",
			head: versioned(
				`"Cache": {{1.34 Beta off}, {1.34 Beta on min 1.34}},`,
				`"Store": {{1.34 Beta off}},`,
			).and(cacheNeedsStore),
			want: findings{{gate: "Cache", says: "cannot depend on default-disabled feature Store"}},
		},
		{
			name: "on only in an entry that waits, where the needed gate needs a third",
			head: versioned(
				`"Batch": {{1.34 Beta off}},`,
				`"Cache": {{1.34 Beta off}, {1.34 Beta on min 1.34}},`,
				`"Store": {{1.34 Beta off}},`,
			).and(dependencies(`"Cache": {"Store"}, "Store": {"Batch"},`)),
			want: findings{{gate: "Cache", says: "cannot depend on default-disabled feature Store"}},
		},
		{
			name: "only the needed gate has versions",
			head: unversioned(`"Cache": {Beta on},`).and(versioned(`"Store": {{1.33 Beta off}},`).as("store.go")).and(cacheNeedsStore),
			want: findings{{gate: "Cache", says: "in 1.33, Cache is Beta"}},
		},
		{
			name: "entries that are faulty in themselves",
			head: versioned(`"Cache": {{1.33 Beta on}, {1.34 Beta on}}, "Store": {{1.33 Beta on}},`).and(cacheNeedsStore),
		},
		{
			name: "in a registry",
			head: registry(
				`- {name: Cache, specs: [{1.34 Beta on}], dependsOn: [Store]}`,
				`- {name: Store, specs: [{1.34 Beta off}]}`,
			),
			want: findings{{gate: "Cache", says: "which is Beta, off", at: "[Store]"}},
		},
	})
}

func TestInvalidDependencyOnAName(t *testing.T) {
	three := unversioned(`"Batch": {Beta on}, "Cache": {Beta on}, "Store": {Beta on},`)
	check(t, "invalid-dependency", lint.Error, []example{
		{
			name: "an empty list",
			head: three.and(dependencies(`"Cache": {},`)),
		},
		{
			name: "the needed gate is unknown",
			head: three.and(dependencies(`"Cache": {"Drain"},`)),
			want: findings{{gate: "Cache", says: "name Drain, which is not a registered gate", at: `"Drain"`}},
		},
		{
			name: "the listed gate is unknown",
			head: three.and(dependencies(`"Drain": {},`)),
			want: findings{{gate: "Drain", says: "name Drain, which is not a registered gate"}},
		},
		{
			name:       "the needed gate is unreadable",
			head:       unversioned(`"Cache": {Beta on}, "Store": spec(),`).and(dependencies(`"Cache": {"Store"},`)),
			unreadable: true,
		},
		{
			name: "vendored code may register the needed gate",
			head: relisted(`{1.30 Beta on}`).and(source(
				`import upstream "example.com/upstream"`,
				`var gates = map[Feature]FeatureSpec{"Store": {Beta on}}`,
				`var needs = map[Feature][]Feature{"Store": {upstream.Cache}}`,
			)),
		},
		{
			name: "the needed gate was removed from a registry",
			head: registry(
				`- {name: Cache, specs: [{1.30 Beta on}], dependsOn: [Store]}`,
				`- {name: Store, specs: [{1.30 Beta on}], removed: "1.34"}`,
			),
			want: findings{{gate: "Cache", says: "name Store, which is not a registered gate"}},
		},
		{
			name: "itself",
			head: three.and(dependencies(`"Cache": {"Cache"},`)),
			want: findings{{gate: "Cache", says: "Cache depends on itself through Cache"}},
		},
		{
			name: "a cycle, and a gate that only leads into it",
			head: three.and(dependencies(`"Batch": {"Cache"}, "Cache": {"Store"}, "Store": {"Cache"},`)),
			want: findings{
				{gate: "Cache", says: "depends on itself through Store"},
				{gate: "Store", says: "depends on itself through Cache"},
			},
		},
		{
			name: "two ways to one gate",
			head: three.and(dependencies(`"Batch": {"Cache", "Store"}, "Cache": {"Store"},`)),
		},
	})
}
