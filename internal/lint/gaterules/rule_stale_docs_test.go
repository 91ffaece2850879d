package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestStaleDocs(t *testing.T) {
	alpha, beta := unversioned(`"FooBar": {Alpha off},`), unversioned(`"FooBar": {Beta on},`)
	promoted := func(name string, docs tree, want ...finding) example {
		return example{name: name, base: alpha.and(docs), head: beta.and(docs), want: want}
	}
	const sentence = "FooBar is an alpha feature."
	stale := finding{gate: "FooBar", says: "says that FooBar is Alpha, but the change makes it Beta", at: "FooBar is"}
	page := file("docs/a.md", "# Foo", "", "It is fast. "+sentence)
	check(t, "stale-docs", lint.Warning, []example{
		promoted("a page", page, stale),
		promoted("wrapped, in a list", file("a.md", "- It is fast.", "  FooBar is an", "  alpha feature."), stale),
		promoted("a comment", file("a.go", "package features", "// "+sentence, "var a int"), stale),
		promoted("the default", file("a.md", "FooBar is disabled by default."), finding{gate: "FooBar", says: "is off by default, but"}),
		promoted("the default comes first", file("a.md", "By default, FooBar is disabled."), finding{gate: "FooBar", says: "is off by default, but"}),
		promoted("in apposition", file("a.md", "Use the FooBar gate, an alpha feature that is disabled by default."), finding{gate: "FooBar", says: "is Alpha, off by default, but"}),
		{name: "it tells of the removal", base: alpha, head: unversioned().and(file("a.md", "Since 1.5, FooBar is disabled by default, and in 1.7 it was removed."))},
		promoted("it was wrong before", file("a.md", "FooBar is GA.")),
		promoted("it is right now", file("a.md", "FooBar is beta.")),
		promoted("the past", file("a.md", "FooBar was introduced as alpha in v1.0.")),
		promoted("a block of code", file("a.md", "```", sentence, "```")),
		promoted("a blog", file("site/blog/a.md", sentence)),
		promoted("waived", file("a.md", "<!-- gatelog:ignore stale-docs it is a quotation -->", "", sentence)),
		{name: "removed", base: alpha.and(page), head: unversioned().and(page), want: findings{{gate: "FooBar", says: "the change removes it"}}},
		{name: "unchanged", base: beta.and(page), head: beta.and(page)},
		{name: "no base", head: beta.and(page)},
	})
}
