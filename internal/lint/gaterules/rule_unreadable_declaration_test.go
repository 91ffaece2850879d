package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestUnreadableDeclaration(t *testing.T) {
	check(t, "unreadable-declaration", lint.Warning, []example{
		{
			name:       "a value that is worked out at run time",
			head:       unversioned(`"Cache": {Default: isLinux()},`),
			unreadable: true,
			want:       findings{{gate: "Cache", says: "isLinux() is not a constant", at: `"Cache"`}},
		},
		{
			name: "a value that is a named constant",
			head: source(
				`const isLinux = true`,
				`var gates = map[Feature]FeatureSpec{"Cache": {Default: isLinux}}`,
			),
		},
		{
			name:       "a name that is worked out at run time",
			head:       unversioned(`name(): {Beta on},`),
			unreadable: true,
			want:       findings{{gate: "", says: "a gate's name cannot be read", at: "name()"}},
		},
		{
			name: "a name from a vendored package",
			head: relisted(`{1.34 Beta on}`),
		},
		{
			name:       "a spec in no map",
			head:       source(`var stray = featuregate.FeatureSpec{Beta on}`),
			unreadable: true,
			want:       findings{{gate: "", says: "this spec is in no map of gates"}},
		},
		{
			name: "waived for only one of two gates",
			head: unversioned(
				`"Batch": spec(), // gatelog:ignore unreadable-declaration it depends on the platform`,
				`"Cache": spec(),`,
			),
			unreadable: true,
			want:       findings{{gate: "Cache", says: "Cache cannot be read"}},
		},
	})
}
