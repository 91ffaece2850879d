package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestAlphaOn(t *testing.T) {
	check(t, "alpha-on", lint.Error, []example{
		{
			name: "alpha and on",
			head: unversioned(`"Cache": {Alpha on},`),
			want: findings{{gate: "Cache", says: "Cache is alpha and on by default", severity: lint.Warning}},
		},
		{
			name: "alpha and off",
			head: unversioned(`"Cache": {Alpha off},`),
		},
		{
			name: "on at every later stage",
			head: unversioned(
				`"Batch": {Beta on},`,
				`"Cache": {GA on},`,
				`"Drain": {Deprecated on},`,
			),
		},
		{
			name: "turned on by the newest entry",
			head: versioned(`"Cache": {{1.33 Alpha off}, {1.34 Alpha on}},`),
			want: findings{{gate: "Cache", says: "turn it off, or make it beta", at: "{1.34 Alpha on}"}},
		},
		{
			name: "on only in an earlier entry",
			head: versioned(`"Cache": {{1.33 Alpha on}, {1.34 Alpha off}},`),
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Alpha on}`),
		},
		{
			name: "in a registry",
			head: registry(`- {name: Cache, specs: [{1.34 Alpha on}]}`),
			want: findings{{gate: "Cache", says: "is alpha and on", at: "{1.34 Alpha on}"}},
		},
		{
			name: "removed from a registry",
			head: registry(`- {name: Cache, specs: [{1.33 Alpha on}], removed: "1.34"}`),
		},
	})
}

func TestAlphaOnAsAProjectsCustom(t *testing.T) {
	const released, unreleased, added = `"A": {{1.34 Alpha on}},`, `"B": {{1.35 Alpha on}},`, `"Cache": {{1.35 Alpha on}},`
	warned := findings{{gate: "Cache", says: "turn it off", severity: lint.Warning}}
	check(t, "alpha-on", lint.Error, []example{
		{name: "another is not out yet", base: versioned(unreleased), head: versioned(unreleased, added), want: findings{{gate: "Cache", says: "gatelog:ignore alpha-on"}}},
		{name: "another was released so", base: versioned(released), head: versioned(released, added), want: warned},
		{name: "another is at the base, and no version is known", building: unknown, base: versioned(unreleased), head: versioned(unreleased, added), want: warned},
	})
}
