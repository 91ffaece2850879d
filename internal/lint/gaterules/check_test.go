package gaterules_test

import (
	"slices"
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestWaivers(t *testing.T) {
	stands := findings{{gate: "Cache", says: "alpha and on"}}
	check(t, "alpha-on", lint.Warning, []example{
		{
			name: "beside the entries",
			head: unversioned(`"Cache": {Alpha on}, // gatelog:ignore alpha-on it is harmless`),
		},
		{
			name: "on the constant",
			head: source(
				`// gatelog:ignore alpha-on it is harmless`,
				`const Cache Feature = "Cache"`,
				`var gates = map[Feature]FeatureSpec{Cache: {Alpha on}}`,
			),
		},
		{
			name: "second in a list of rules",
			head: unversioned(`"Cache": {Alpha on}, // gatelog:ignore missing-kep,alpha-on it is harmless`),
		},
		{
			name: "in a registry",
			head: registry(`- {name: Cache, specs: [{Alpha on}]} # gatelog:ignore alpha-on it is harmless`),
		},
		{
			name: "with no reason",
			head: unversioned(`"Cache": {Alpha on}, // gatelog:ignore alpha-on`),
			want: stands,
		},
		{
			name: "for another rule",
			head: unversioned(`"Cache": {Alpha on}, // gatelog:ignore missing-kep it is harmless`),
			want: stands,
		},
		{
			name: "on another gate",
			head: unversioned(
				`"Batch": {Alpha on}, // gatelog:ignore alpha-on it is harmless`,
				`"Cache": {Alpha on},`,
			),
			want: stands,
		},
	})
}

func TestABaseHidesOldFindings(t *testing.T) {
	on := unversioned(`"Cache": {Alpha on},`)
	reported := findings{{gate: "Cache", says: "alpha and on"}}
	check(t, "alpha-on", lint.Warning, []example{
		{
			name: "wrong since the change",
			base: unversioned(`"Cache": {Alpha off},`),
			head: on,
			want: reported,
		},
		{
			name: "already wrong, in another place",
			base: on,
			head: unversioned(
				``,
				`"Cache": {Alpha on},`,
			).as("moved.go"),
		},
		{
			name: "already wrong, and old findings are wanted",
			base: on,
			head: on,
			all:  true,
			want: reported,
		},
		{
			name: "already wrong in another gate",
			base: unversioned(`"Batch": {Alpha on},`),
			head: unversioned(`"Batch": {Alpha on}, "Cache": {Alpha on},`),
			want: reported,
		},
		{
			name: "already wrong, but waived until the change",
			base: unversioned(`"Cache": {Alpha on}, // gatelog:ignore alpha-on it is harmless`),
			head: on,
			want: reported,
		},
	})
}

func TestLikeFindings(t *testing.T) {
	stale := finding{gate: "Cache", says: "ends at Alpha"}
	byConstant := unversioned(`Cache: {Beta on},`)
	commented := unversioned(`"Cache": {Beta on}, // alpha: v1.30`)
	check(t, "stale-comment", lint.Warning, []example{
		{
			name: "one where two maps share a constant",
			head: source(`const Cache Feature = "Cache" // alpha: v1.30`).and(byConstant.as("a.go")).and(byConstant.as("b.go")),
			want: findings{stale},
		},
		{
			name: "two on the same line of two files",
			head: commented.and(commented.as("more.go")),
			want: findings{stale, stale},
		},
		{
			name: "two on two lines of one file",
			head: source(
				`var first = map[Feature]FeatureSpec{"Cache": {Beta on}} // alpha: v1.30`,
				`var second = map[Feature]FeatureSpec{"Cache": {Beta on}} // alpha: v1.30`,
			),
			want: findings{stale, stale},
		},
		{
			name: "one at the base hides only one",
			base: commented,
			head: commented.and(commented.as("more.go")),
			want: findings{stale},
		},
	})
}

func TestTheConfigSetsTheSeverity(t *testing.T) {
	on := unversioned(`"Cache": {Alpha on},`)
	check(t, "alpha-on", lint.Warning, []example{
		{
			name:   "lower",
			head:   on,
			config: "rules: {alpha-on: note}",
			want:   findings{{gate: "Cache", says: "alpha and on", severity: lint.Note}},
		},
		{
			name:   "off",
			head:   on,
			config: "rules: {alpha-on: off}",
		},
	})
}

func TestARuleOnChangesNeedsABase(t *testing.T) {
	check(t, "wrong-version", lint.Error, []example{
		{
			name: "no base, so that every entry would look new",
			head: versioned(`"Cache": {{1.30 Beta on}},`),
		},
	})
}

func TestAFindingHasAnEndColumnOnlyWithinItsLine(t *testing.T) {
	e := example{head: unversioned(
		`"Batch": {Default: true, PreRelease: Alpha},`,
		`"Cache": {`,
		`	Default: true, PreRelease: Alpha,`,
		`},`,
	)}
	report, err := e.job(t, "alpha-on").Lint()
	if err != nil {
		t.Fatal(err)
	}
	var got []int
	for _, f := range report.Findings {
		got = append(got, f.EndColumn)
	}
	if want := []int{44, 0}; !slices.Equal(got, want) {
		t.Errorf("got the end columns %v, want %v", got, want)
	}
}
