package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

// unsortedOn is the config that these examples need, since the rule is off by default.
const unsortedOn = "rules: {unsorted: warning}"

func TestUnsorted(t *testing.T) {
	check(t, "unsorted", lint.Warning, []example{
		{
			name: "off unless the config asks for it",
			head: unversioned(
				`"Store": {Beta on},`,
				`"Cache": {Beta on},`,
			),
		},
		{
			name: "in order",
			head: unversioned(
				`"Cache": {Beta on},`,
				`"Store": {Beta on},`,
			),
			config: unsortedOn,
		},
		{
			name: "one finding, at the first gate that is out of order",
			head: unversioned(
				`"Store": {Beta on},`,
				`"Cache": {Beta off},`,
				`"Batch": {Alpha off},`,
			),
			config: unsortedOn,
			want:   findings{{gate: "Cache", says: `"Cache" comes after "Store"`, at: `"Cache"`}},
			fixed: unversioned(
				`"Batch": {Alpha off},`,
				`"Cache": {Beta off},`,
				`"Store": {Beta on},`,
			),
		},
		{
			name: "capitals before small letters",
			head: unversioned(
				`"CSIDrain": {Beta on},`,
				`"Cache": {Beta on},`,
			),
			config: unsortedOn,
		},
		{
			name: "keys as written, and not the names that they stand for",
			head: source(
				`const Batch, Cache Feature = "Zoned", "Cache"`,
				`var gates = map[Feature]FeatureSpec{Batch: {Beta on}, Cache: {Beta on}}`,
			),
			config: unsortedOn,
		},
		{
			name: "each map by itself",
			head: source(
				`var first = map[Feature]FeatureSpec{"Store": {Beta on}}`,
				`var second = map[Feature]FeatureSpec{"Cache": {Beta on}}`,
			),
			config: unsortedOn,
		},
		{
			name: "assignments, which are no list",
			head: source(
				`func init() {`,
				`	gates["Store"] = featuregate.FeatureSpec{Beta on}`,
				`	gates["Cache"] = featuregate.FeatureSpec{Beta on}`,
				`}`,
			),
			config: unsortedOn,
		},
		{
			name: "one name twice in a row",
			head: registry(
				`- {name: Cache, specs: [{Beta on}]}`,
				`- {name: Cache, specs: [{Beta on}]}`,
			),
			config: unsortedOn,
		},
		{
			name: "constants of another project",
			head: source(
				`import upstream "example.com/upstream"`,
				`var gates = map[Feature]FeatureSpec{upstream.Cache: {Beta on}, upstream.Store: {Beta on}}`,
			).and(source(`const (Store = "Store"; Cache = "Cache")`).as("vendor/example.com/upstream/gates.go")),
			config: unsortedOn,
		},
	})
}

func TestUnsortedFix(t *testing.T) {
	byConstant := unversioned(`Cache: {Beta on}, Store: {Beta on},`)
	misplaced := findings{{gate: "Cache", says: "comes after"}}
	check(t, "unsorted", lint.Warning, []example{
		{
			name: "comments go with their gates, and a heading stays",
			head: unversioned(
				`// It keeps data.`,
				`// owner: @dev-a`,
				`"Store": {Beta on}, // It is new.`,
				``,
				`// More gates follow.`,
				``,
				`// It keeps answers.`,
				`"Cache": {Beta off},`,
			),
			config: unsortedOn,
			want:   misplaced,
			fixed: unversioned(
				`// It keeps answers.`,
				`"Cache": {Beta off},`,
				``,
				`// More gates follow.`,
				``,
				`// It keeps data.`,
				`// owner: @dev-a`,
				`"Store": {Beta on}, // It is new.`,
			),
		},
		{
			name: "constants that two maps in other files share",
			head: source(
				`const (`,
				`	// It keeps data.`,
				`	Store Feature = "Store"`,
				`	Cache Feature = "Cache"`,
				`)`,
			).and(byConstant.as("a.go")).and(byConstant.as("b.go")),
			config: unsortedOn,
			want:   findings{{gate: "Cache", says: "Cache comes after Store", at: "Cache Feature"}},
			fixed: source(
				`const (`,
				`	Cache Feature = "Cache"`,
				`	// It keeps data.`,
				`	Store Feature = "Store"`,
				`)`,
			),
		},
		{
			name: "a map leaves the comments on its constants behind",
			head: source(
				`// It keeps data.`,
				`const Store Feature = "Store"`,
				`var gates = map[Feature]FeatureSpec{`,
				`	Store: {Beta on},`,
				`	Cache: {Beta on},`,
				`}`,
				`const Cache Feature = "Cache"`,
			),
			config: unsortedOn,
			want:   misplaced,
			fixed: source(
				`// It keeps data.`,
				`const Store Feature = "Store"`,
				`var gates = map[Feature]FeatureSpec{`,
				`	Cache: {Beta on},`,
				`	Store: {Beta on},`,
				`}`,
				`const Cache Feature = "Cache"`,
			),
		},
		{
			name: "a map whose constants and entries are all in another file",
			head: versioned(
				`Store: on,`,
				`Cache: on,`,
			).and(source(
				`const Cache, Store Feature = "Cache", "Store"`,
				`var on = VersionedSpecs{{1.34 Beta on}}`,
			).as("parts.go")),
			config: unsortedOn,
			want:   misplaced,
			fixed: versioned(
				`Cache: on,`,
				`Store: on,`,
			),
		},
		{
			name: "an alias leaves the comment on its original behind",
			head: source(
				`// It keeps answers.`,
				`const original = "Cache"`,
				`const (`,
				`	Store = "Store"`,
				`	Cache = original`,
				`)`,
			).and(byConstant.as("map.go")),
			config: unsortedOn,
			want:   misplaced,
			fixed: source(
				`// It keeps answers.`,
				`const original = "Cache"`,
				`const (`,
				`	Cache = original`,
				`	Store = "Store"`,
				`)`,
			),
		},
		{
			name: "an alias whose original has a comment in another file",
			head: source(
				`const (`,
				`	Store = original`,
				`	Cache = "Cache"`,
				`)`,
			).and(byConstant.as("map.go")).and(source(
				`// It keeps data.`,
				`const original = "Store"`,
			).as("names.go")),
			config: unsortedOn,
			want:   misplaced,
			fixed: source(
				`const (`,
				`	Cache = "Cache"`,
				`	Store = original`,
				`)`,
			),
		},
		{
			name:   "no fix where gates share a line",
			head:   unversioned(`"Store": {Beta on}, "Cache": {Beta on},`),
			config: unsortedOn,
			want:   misplaced,
		},
		{
			name: "in a registry",
			head: registry(
				`# It keeps data.`,
				`- name: Store`,
				`  specs: [{Beta on}]`,
				`- {name: Cache, specs: [{Beta off}]}`,
			),
			config: unsortedOn,
			want:   findings{{gate: "Cache", says: "Cache comes after Store"}},
			fixed: registry(
				`- {name: Cache, specs: [{Beta off}]}`,
				`# It keeps data.`,
				`- name: Store`,
				`  specs: [{Beta on}]`,
			),
		},
		{
			name:   "a last line with no line feed",
			head:   tree{"gates.yaml": "schemaVersion: 1\ngates:\n- {name: Store, specs: [{Beta on}]}\n- {name: Cache, specs: [{Beta on}]}"},
			config: unsortedOn,
			want:   misplaced,
			fixed: registry(
				`- {name: Cache, specs: [{Beta on}]}`,
				`- {name: Store, specs: [{Beta on}]}`,
			),
		},
	})
}

func TestSortingLeavesAMapsOpeningComment(t *testing.T) {
	check(t, "unsorted", lint.Warning, []example{
		{
			name: "alone", config: "rules: {unsorted: warning}",
			head:  unversioned("// Add yours here.", `"B": {Alpha off},`, `"A": {Alpha off},`),
			want:  findings{{gate: "A", says: "comes after"}},
			fixed: unversioned("// Add yours here.", `"A": {Alpha off},`, `"B": {Alpha off},`),
		},
		{
			name: "none, as the first gate's tells of its life", config: "rules: {unsorted: warning}",
			head:  unversioned("// Serves reads. Remove in 1.40.", `"Queue": {Alpha off},`, `"Cache": {Alpha off},`),
			want:  findings{{gate: "Cache", says: "comes after"}},
			fixed: unversioned(`"Cache": {Alpha off},`, "// Serves reads. Remove in 1.40.", `"Queue": {Alpha off},`),
		},
		{
			name: "none, as the first gate's says what it does", config: "rules: {unsorted: warning}",
			head:  unversioned("// Holds the list of jobs, sorted in order to save time.", `"Queue": {Alpha off},`, `"Cache": {Alpha off},`),
			want:  findings{{gate: "Cache", says: "comes after"}},
			fixed: unversioned(`"Cache": {Alpha off},`, "// Holds the list of jobs, sorted in order to save time.", `"Queue": {Alpha off},`),
		},
		{
			name: "two lines, right above one that does not name its gate", config: "rules: {unsorted: warning}",
			head:  unversioned("// Keep these sorted,", "// or merges conflict.", "// Holds jobs.", `"Queue": {Alpha off},`, `"Cache": {Alpha off},`),
			want:  findings{{gate: "Cache", says: "comes after"}},
			fixed: unversioned("// Keep these sorted,", "// or merges conflict.", `"Cache": {Alpha off},`, "// Holds jobs.", `"Queue": {Alpha off},`),
		},
		{
			name: "above the first gate's own", config: "rules: {unsorted: warning}",
			head:  unversioned("// Keep these sorted.", "// Queue is slow.", `"Queue": {Alpha off},`, "// It is fast.", `"Cache": {Alpha off},`),
			want:  findings{{gate: "Cache", says: "comes after"}},
			fixed: unversioned("// Keep these sorted.", "// It is fast.", `"Cache": {Alpha off},`, "// Queue is slow.", `"Queue": {Alpha off},`),
		},
	})
}
