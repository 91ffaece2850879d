package titles_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/notes/titles"
)

// Reading a title takes prefixes and marks off, and invents nothing.
func FuzzTitle(f *testing.F) {
	for _, title := range []string{"feat(api)!: Add a flag", "[release-1.4] 🐛 (cli): Fix it (backport #12)", "Backport of [Bug] A into release/1.4"} {
		f.Add(title)
	}
	prefixes := titles.Prefixes{Types: map[string]string{"feat": "feature", "bug": "bug"}, Symbols: map[string]string{"🐛": "bug", "⚠️": "urgent"}}
	f.Fuzz(func(t *testing.T, title string) {
		parsed := prefixes.Parse(title)
		tidy := strings.Join(strings.Fields(title), " ")
		if !strings.Contains(tidy, parsed.Text) || !strings.Contains(tidy, parsed.Scope) {
			t.Errorf("read %+v", parsed)
		}
		if (parsed.HasType || parsed.HasSymbol) && len(parsed.Meanings) == 0 {
			t.Errorf("a prefix was cut and means nothing: %+v", parsed)
		}
	})
}
