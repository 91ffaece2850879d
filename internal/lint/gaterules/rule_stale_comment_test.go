package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestStaleComment(t *testing.T) {
	check(t, "stale-comment", lint.Warning, []example{
		{
			name: "a line for each stage",
			head: versioned(
				`// alpha: v1.30`,
				`// beta: v1.31`,
				`"Cache": {{1.30 Alpha off}, {1.31 Beta on}},`,
			),
		},
		{
			name: "the newest line first",
			head: unversioned(
				`// beta: v1.31`,
				`// alpha: v1.30`,
				`"Cache": {Beta on},`,
			),
		},
		{
			name: "no stage lines",
			head: unversioned(`"Cache": {Beta on}, // It keeps answers.`),
		},
		{
			name: "a stage line with no version",
			head: unversioned(`"Cache": {Beta on}, // alpha: at first`),
		},
		{
			name: "a version that is one release off",
			head: versioned(
				`// alpha: v1.29`,
				`// beta: v1.31`,
				`"Cache": {{1.30 Alpha off}, {1.31 Beta on}},`,
			),
			want: findings{{gate: "Cache", says: "says Alpha in 1.29, but its entries say 1.30", at: "alpha: v1.29"}},
		},
		{
			name: "the version of an entry at another stage",
			head: versioned(`"Cache": {{1.30 Alpha off}, {1.31 Beta on}}, // beta: v1.30`),
			want: findings{{gate: "Cache", says: "says Beta in 1.30, but its entries say 1.31"}},
		},
		{
			name: "the version of a later entry at that stage",
			head: versioned(`"Cache": {{1.30 Beta off}, {1.31 Beta on}}, // beta: v1.31`),
		},
		{
			name: "a 1.0 entry, which dates nothing",
			head: versioned(`"Cache": {{1.0 Beta on}}, // beta: v1.20`),
		},
		{
			name: "lines that stop a stage short",
			head: unversioned(
				`// alpha: v1.30`,
				`// beta: v1.31`,
				`// beta: v1.32`,
				`"Cache": {GA on},`,
			),
			want: findings{{gate: "Cache", says: "ends at Beta, but the gate is GA", at: "beta: v1.32"}},
		},
		{
			name: "a later stage in the version in development",
			head: unversioned(`"Cache": {Alpha off}, // beta: v1.35`),
			want: findings{{gate: "Cache", says: "ends at Beta, but the gate is Alpha"}},
		},
		{
			name: "a later stage in the version after, which is a plan",
			head: unversioned(`"Cache": {Alpha off}, // beta: v1.36`),
		},
		{
			name:     "an unknown version and the gate's own stage",
			head:     versioned(`"Cache": {{1.31 Beta on}}, // beta: v1.30`),
			building: unknown,
			want:     findings{{gate: "Cache", says: "says Beta in 1.30"}},
		},
		{
			name: "a deprecation that only the entries have",
			head: unversioned(`"Cache": {Deprecated off}, // beta: v1.31`),
		},
		{
			name: "a deprecation that only the comment has",
			head: unversioned(`"Cache": {Beta on}, // deprecated: v1.33`),
		},
		{
			name: "the comment on a second declaration",
			head: unversioned(`"Cache": {Beta on},`).as("a.go").and(unversioned(`"Cache": {Beta on}, // alpha: v1.30`)),
			want: findings{{gate: "Cache", says: "ends at Alpha"}},
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Beta on}`, "// alpha: v1.30"),
		},
		{
			name: "in a registry that has already removed another",
			head: registry(
				`- {name: Batch, specs: [{1.31 Beta on}], removed: "1.34"} # alpha: v1.30`,
				`- {name: Cache, specs: [{1.31 Beta on}]} # alpha: v1.30`,
			),
			want: findings{{gate: "Cache", says: "ends at Alpha"}},
		},
	})
}

// Whether the rule should also abstain here is left open, so this looks at the findings alone.
func TestStaleCommentTakesALaterStageForAPlanIfTheVersionIsUnknown(t *testing.T) {
	e := example{
		head:     unversioned(`"Cache": {Alpha off}, // beta: v1.20`),
		building: unknown,
	}
	report, err := e.job(t, "stale-comment").Lint()
	if err != nil {
		t.Fatal(err)
	}
	e.checkFindings(t, report.Findings, lint.Warning)
}

func TestStaleCommentInAnotherNumbering(t *testing.T) {
	check(t, "stale-comment", lint.Warning, []example{
		{name: "another major version", head: versioned("// alpha: v0.1", `"Cache": {{1.28 Alpha off}},`)},
		{name: "two stages on a line", head: unversioned("// alpha: v1.1, beta: v1.2", `"Cache": {Beta on},`)},
		{name: "the last stage in prose", head: unversioned("// alpha: v1.1", "// Graduated to beta in v1.2.", `"Cache": {Beta on},`)},
		{name: "far apart", head: versioned("// alpha: v1.4", `"Cache": {{1.28 Alpha off}},`)},
		{
			name: "far apart, where another gate agrees",
			head: versioned("// alpha: v1.4", `"Cache": {{1.28 Alpha off}},`, "// alpha: v1.30", `"Queue": {{1.30 Alpha off}},`),
			want: findings{{gate: "Cache", says: "says Alpha in 1.4"}},
		},
		{
			name: "the stage still counts", head: versioned("// alpha: v0.1", `"Cache": {{1.28 Alpha off}, {1.30 Beta on}},`),
			want: findings{{gate: "Cache", says: "ends at Alpha"}},
		},
	})
}

func TestStageLinesOfADemotion(t *testing.T) {
	head := source("// alpha: v1.1", "// beta: v1.2", "// alpha: v1.3", `const Cache Feature = "Cache"`, `var gates = map[Feature]FeatureSpec{Cache: {Alpha off}}`)
	check(t, "stale-comment", lint.Warning, []example{{name: "the last is the present", head: head}})
}
