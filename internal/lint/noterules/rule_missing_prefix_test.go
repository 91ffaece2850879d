package noterules

import "testing"

func TestMissingPrefix(t *testing.T) {
	const (
		types   = "notes: {from: [titles], titles: {require: type}}"
		symbols = "notes: {from: [titles], titles: {require: symbol}}"
	)
	fires(t, missingPrefix, cases{
		"plain words":          {title: "Add it", config: types, want: "feat: Add it"},
		"an unknown type":      {title: "helm: add it", config: types, want: "bug is bug: bugfix: fix:"},
		"a type for a symbol":  {title: "feat: add it", config: symbols, want: "✨ add it"},
		"a label is no prefix": {title: "Add it", labels: "kind/feature", config: types, want: "must start with a type"},
	})
	quiet(t, missingPrefix, cases{
		"a type":        {title: "fix(api)!: stop it", config: types},
		"a symbol":      {title: "[release-1.4] :bug: Stop it", config: symbols},
		"not asked for": {title: "Add it", config: "notes: {from: [titles]}"},
		"a revert":      {title: `Revert "feat: add it"`, config: types},
		"a backport":    {title: "Stop it (backport #9)", config: types},
		"a release":     {title: "Release v1.1.0", config: types},
	})
}

func TestMissingKindOfATitle(t *testing.T) {
	const titles = "notes: {from: [titles]}"
	fires(t, missingKind, cases{"plain words": {title: "Add it", config: titles, want: "feat: Add it"}})
	quiet(t, missingKind, cases{
		"a type":                 {title: "feat: add it", config: titles},
		"a plain label":          {title: "Add it", labels: "enhancement", config: titles},
		"urgent":                 {title: "⚠ Drop it", config: titles},
		"an urgent fence":        {body: "```breaking user\nDropped it.\n```"},
		"left to missing-prefix": {title: "Add it", config: "notes: {from: [titles], titles: {require: type}}"},
	})
}
