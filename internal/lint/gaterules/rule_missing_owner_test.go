package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestMissingOwner(t *testing.T) {
	const batch = `"Batch": {Beta on}, // owner: @dev-a`
	const store = `"Store": {Beta on}, // owner: @dev-b
		"Tilt": {Beta on}, // owner: @dev-b
		"Zoom": {Beta on}, // owner: @dev-b`
	const cache = `"Cache": {Beta on},`
	unowned := findings{{gate: "Cache", says: "Cache has no owner"}}
	check(t, "missing-owner", lint.Warning, []example{
		{
			name: "four in five have one",
			head: unversioned(batch, store, cache),
			want: findings{{gate: "Cache", says: `add "// owner: @LOGIN"`, at: `"Cache"`}},
		},
		{
			name: "only three in four have one",
			head: unversioned(store, cache),
		},
		{
			name: "an owner that names nobody",
			head: unversioned(batch, store, cache+" // owner: N/A"),
			want: unowned,
		},
		{
			name: "a misspelt owner, which has a rule of its own",
			head: unversioned(batch, store, cache+" // onwer: @dev-a"),
		},
		{
			name: "a misspelt tag of another kind",
			head: unversioned(batch, store, cache+" // kpe: https://kep.k8s.io/12"),
			want: unowned,
		},
		{
			name: "a gate of another project needs none",
			head: relisted(`{1.34 Beta on}`).and(unversioned(batch, store).as("own.go")),
		},
		{
			name: "a gate of another project does not count towards most",
			head: relisted(`{1.34 Beta on}`).and(unversioned(batch, store, `"Drain": {Beta on},`).as("own.go")),
			want: findings{{gate: "Drain", says: "Drain has no owner"}},
		},
		{
			name: "most had one at the base",
			base: unversioned(batch),
			head: unversioned(batch, cache),
			want: unowned,
		},
		{
			name: "most have one only since the change",
			base: unversioned(batch, cache),
			head: unversioned(batch, store, cache),
		},
		{
			name: "most have one only since the change, and old findings are wanted",
			base: unversioned(batch, cache),
			head: unversioned(batch, store, cache),
			all:  true,
			want: unowned,
		},
		{
			name: "in a registry",
			head: registry(
				`- {name: Batch, specs: [{Beta on}], owners: [dev-a]}`,
				`- {name: Cache, specs: [{Beta on}]}`,
				`- {name: Store, specs: [{Beta on}], owners: [dev-b]}`,
				`- {name: Tilt, specs: [{Beta on}], owners: [dev-b]}`,
				`- {name: Zoom, specs: [{Beta on}], owners: [dev-b]}`,
			),
			want: findings{{gate: "Cache", says: `add "owners: [LOGIN]"`}},
		},
	})
}
