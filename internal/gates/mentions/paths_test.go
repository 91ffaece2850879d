package mentions

import "testing"

func TestIgnoredPaths(t *testing.T) {
	for _, tt := range []struct {
		pattern, name string
		want          bool
	}{
		{"old", "docs/Old/a.md", true},
		{"old", "docs/older/a.md", false},
		{"*.txt", "docs/a.txt", true},
		{"docs/old/", "docs/old/a.md", true},
		{"docs/old/**", "docs/old/a/b.md", true},
		{"docs/old", "site/docs/old/a.md", false},
		{"**/docs/old", "site/docs/old/a.md", true},
		{"site/*/docs", "site/zh/docs/a.md", true},
		{"/a.md", "a.md", true},
		{"/a.md", "docs/a.md", false},
	} {
		if got := matchesAny([]string{tt.pattern}, tt.name); got != tt.want {
			t.Errorf("%q and %q: got %t", tt.pattern, tt.name, got)
		}
	}
}

func TestPathsOfThePast(t *testing.T) {
	for name, want := range map[string]bool{
		"CHANGELOG/CHANGELOG-1.2.md":  true,
		"docs/release-notes/a.md":     true,
		"site/content/v0.9/gates.md":  true,
		"site/1.12/gates.md":          true,
		"docs/proposals/a.md":         true,
		"docs/feature-gates.md":       false,
		"config/v1beta1/manager.yaml": false,
		"docs/releasing.md":           false,
	} {
		if got := newPastPaths().has(name); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
