package learn

import (
	"strings"
	"testing"
)

func TestTheSectionOfAnEntry(t *testing.T) {
	for body, want := range map[string]string{
		"## Changes by Kind\n### Feature\n- A":              "Feature",
		"## New Features\n### Autoscaling\n- A":             "New Features",
		"**Bug fixes:**\n- A":                               "Bug fixes",
		"Improvements:\n\n- A":                              "Improvements",
		"### Fixes\nThis release mends, among others:\n- A": "Fixes",
		"- [BUGFIX] A":                                      "[BUGFIX]",
		"### Misc\n- B\n- C\n- [WIP] A":                     "Misc",
		"```\n### Fixes\n```\n- A":                          "",
	} {
		blocks := readBlocks(body, readVocabulary())
		got := ""
		if section := blocks[len(blocks)-1].section(); section != nil {
			got = section.title
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

// Whatever a release holds, its blocks hold all of its text.
func FuzzBlocks(f *testing.F) {
	f.Add("### Fixes\n\n* [BUGFIX] A (#1)\n  more\n\n**Other:**\n- B\n```\n- C")
	words := readVocabulary()
	f.Fuzz(func(t *testing.T, body string) {
		var text strings.Builder
		for _, b := range readBlocks(body, words) {
			text.WriteString(b.text + " ")
			if b.textStart() > len(b.text) {
				t.Fatalf("the text of %q starts at %d", b.text, b.textStart())
			}
		}
		if !strings.ContainsAny(body, "<\ufdd0\ufdd1") && len(strings.Fields(text.String())) != len(strings.Fields(body)) {
			t.Fatalf("%q gives %q", body, text.String())
		}
	})
}
