package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestUnusedWaiver(t *testing.T) {
	check(t, "unused-waiver", lint.Warning, []example{
		{
			name: "it covers a finding",
			head: unversioned(`"Cache": {Alpha on}, // gatelog:ignore alpha-on it is harmless`),
			also: "alpha-on",
		},
		{
			name: "it covers nothing",
			head: unversioned(`"Cache": {Alpha off}, // gatelog:ignore alpha-on it is harmless`),
			also: "alpha-on",
			want: findings{{gate: "Cache", says: "Cache no longer breaks alpha-on; delete the waiver", at: "gatelog:ignore"}},
		},
		{
			name: "only its like on another gate covers a finding",
			head: unversioned(
				`"Batch": {Alpha on}, // gatelog:ignore alpha-on it is harmless`,
				`"Cache": {Alpha off}, // gatelog:ignore alpha-on it is harmless`,
			),
			also: "alpha-on",
			want: findings{{gate: "Cache", says: "no longer breaks alpha-on"}},
		},
		{
			name: "it stands above a finding of another rule",
			head: unversioned(
				`"Batch": {Alpha off}, // gatelog:ignore alpha-on it is harmless`,
				`"Cache": {Alpha on},`,
			),
			also: "alpha-on",
			want: findings{
				{gate: "Batch", says: "no longer breaks alpha-on"},
				{gate: "Cache", says: "alpha and on"},
			},
		},
		{
			name: "its rule is off",
			head: unversioned(`"Cache": {Alpha off}, // gatelog:ignore alpha-on it is harmless`),
		},
		{
			name:     "its rule was skipped",
			head:     unversioned(`"Cache": {Beta on}, // gatelog:ignore removal-due users need it`),
			also:     "removal-due",
			building: unknown,
		},
		{
			name: "its rule abstained",
			head: unversioned(`"Cache": {Beta on}, // gatelog:ignore kep-mismatch the KEP is wrong`),
			also: "kep-mismatch",
		},
		{
			name: "its rule judges one change only",
			base: versioned(),
			head: versioned(`"Cache": {{1.35 Beta on}}, // gatelog:ignore wrong-version it is a backport`),
			also: "wrong-version",
		},
		{
			name: "no reason",
			head: unversioned(`"Cache": {Alpha on}, // gatelog:ignore alpha-on`),
			want: findings{{gate: "Cache", says: "the waiver of alpha-on on Cache gives no reason"}},
		},
		{
			name: "nearly a rule",
			head: unversioned(`"Cache": {Alpha on}, // gatelog:ignore alpha-no it is harmless`),
			want: findings{{gate: "Cache", says: `names "alpha-no", which is not a rule; did you mean alpha-on?`}},
		},
		{
			name: "nothing like a rule",
			head: unversioned(`"Cache": {Alpha on}, // gatelog:ignore everything it is harmless`),
			want: findings{{gate: "Cache", says: "`gatelog rules` lists them"}},
		},
		{
			name: "waived in its turn",
			head: unversioned(
				`// gatelog:ignore alpha-on,unused-waiver a fork turns it on`,
				`"Cache": {Alpha off},`,
			),
			also: "alpha-on",
		},
		{
			name: "a gate of another project",
			head: relisted(`{1.34 Alpha off}`, "// gatelog:ignore alpha-on it is harmless"),
			also: "alpha-on",
		},
		{
			name: "in a script, with a slip",
			head: unversioned(`"Cache": {Alpha off},`).and(file("run.sh", "", "# gatelog:ignore stale-settings it is old", "a --feature-gates=Cache=true")),
			also: "stale-setting",
			want: findings{{says: `the waiver names "stale-settings", which is not a rule; did you mean stale-setting?`, at: "gatelog:ignore"}},
		},
		{
			name: "on a page, with no reason",
			head: unversioned(`"Cache": {Alpha off},`).and(file("a.md", "Set", "this. <!-- gatelog:ignore stale-setting -->", "```", "a --feature-gates=Cache=true", "```")),
			also: "stale-setting",
			want: findings{{says: "the waiver of stale-setting gives no reason", at: "gatelog:ignore"}},
		},
		{
			name: "in a script, for a gate that this clone may not remember",
			head: unversioned(`"Cache": {Alpha off},`).and(file("run.sh", "# gatelog:ignore stale-setting it is old", "a --feature-gates=Legacy=true")),
			also: "stale-setting",
		},
		{
			name: "in a registry",
			head: registry(`- {name: Cache, specs: [{Alpha off}]} # gatelog:ignore alpha-on it is harmless`),
			also: "alpha-on",
			want: findings{{gate: "Cache", says: "no longer breaks alpha-on"}},
		},
	})
}
