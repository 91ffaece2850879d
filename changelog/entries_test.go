package changelog_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
)

func TestBreakingTitles(t *testing.T) {
	for title, want := range map[string]string{
		"BREAKING CHANGE: drop a flag":            "! drop a flag",
		"Breaking: drop a flag":                   "! drop a flag",
		"feat(api): BREAKING CHANGE: drop a flag": "feature(api)! drop a flag",
		"[breaking] fix: drop a flag":             "bug! drop a flag",
		"fix: drop a flag (breaking change)":      "bug! drop a flag",
		"Drop a flag - BREAKING":                  "! Drop a flag",
		"ci!: need Go 1.30":                       "! need Go 1.30",
		"[CHANGE] Drop a flag":                    "! Drop a flag",
		"[CHANGE/BUGFIX] Refuse a flag":           "bug! Refuse a flag",

		"Stop breaking long lines":       "Stop breaking long lines",
		"Breaking up the cache":          "Breaking up the cache",
		"docs: list breaking changes":    "documentation list breaking changes",
		"Rename a field, non-BREAKING":   "Rename a field, non-BREAKING",
		"Rename it, no BREAKING CHANGE:": "Rename it, no BREAKING CHANGE:",
		"[API] Add a field":              "[API] Add a field",
	} {
		if got := told(reading("titles"), nil, titled(1, title, "")); got != "#1 "+want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}

func TestFooters(t *testing.T) {
	for body, want := range map[string]string{
		"BREAKING CHANGE: It is\ngone.\n\nMore.":                     "feature! a. It is gone. More.",
		"BREAKING-CHANGE: It is gone.\nSigned-off-by: dev-a <a@b.c>": "feature! a. It is gone.",
		"**BREAKING CHANGE:**\r\n\r\nIt is gone.\r\nRefs: #2":        "feature! a. It is gone.",
		"BREAKING CHANGE: These go:\n\n- b\n- c\n\n* fix: d":         "feature! a. These go: - b - c",
		"BREAKING CHANGE: One.\nBREAKING CHANGE: Two.":               "feature! a. One. Two.",
		"BREAKING CHANGE: Set:\n\n```\n# b\n\nc\n```\n- [x] Tested":  "feature! a. Set: ``` # b c ```",
		"BREAKING CHANGE: No breaking changes.":                      "feature a",
		"```\nBREAKING CHANGE: An example.\n```":                     "feature a",
		"<details>\n\nBREAKING CHANGE: Theirs.\n</details>":          "feature a",
		"BREAKING CHANGE: a":                                         "feature! a",
		"BREAKING CHANGE:\n\n## Tests\nNone.":                        "feature! a",
		"BREAKING CHANGE:\nN/A":                                      "feature a",
		"This is no BREAKING CHANGE: it only adds.":                  "feature a",
	} {
		if got := told(reading("titles"), nil, titled(1, "feat: a", body)); got != "#1 "+want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestABreakingTitleMakesItsOnlyNoteUrgent(t *testing.T) {
	for body, want := range map[string]string{
		block("A."):                      "#1 ! A.",
		block("A. No action required."):  "#1 A. No action required.",
		block("A.") + "\n" + block("B."): "#1 A.; #1 B.",
	} {
		if got := told(reading("blocks"), nil, titled(1, "feat!: a", body)); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestKindsInBrackets(t *testing.T) {
	for text, want := range map[string]string{
		"[FEATURE] A.\n[BUGFIX] B.\nIt was rare.": "#1 feature A.; #1 bug B. It was rare.",
		"* [CHANGE] A.\n* [PERF] B.":              "#1 ! A.; #1 cleanup B.",
		"**[CHANGE]** A.":                         "#1 ! A.",
		"Breaking change: A.":                     "#1 ! Breaking change: A.",
		"Breaking up is faster.":                  "#1 Breaking up is faster.",
		"[SECURITY] [BUGFIX] A.":                  "#1 bug A.",
		"[ENHANCEMENT] NONE":                      "#1 none",
		"[TSDB] A.\n[BUGFIX] B.":                  "#1 [TSDB] A.; #1 bug B.",
		"[Feature](https://example.com) works.":   "#1 [Feature](https://example.com) works.",
	} {
		if got := told(reading("blocks"), nil, titled(1, "", block(text))); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoise(t *testing.T) {
	for title, isNote := range map[string]bool{
		"ci: cache the tools":                   false,
		"test(e2e): wait longer":                false,
		"style: sort imports":                   false,
		"chore: release main":                   false,
		"release: v1.4.0 [skip ci]":             false,
		"[main] Release Driver version 1.4.0":   false,
		"Update the charts for release v1.5.0":  false,
		"Prepare the docs for 1.5.0-rc.1":       false,
		"Update the charts for release v1.15.0": true,
		"fix: a crash in release v1.5.0":        true,
		"Bump deps for the 1.5.0 release":       true,
		"version: bump up to 1.5.0":             false,
		"Update 1.5.0 changelogs":               false,
		"Fix the upgrade to release 1.5.0":      true,
		"Set the Kubernetes version to 1.5.0":   true,
		"Update manifests for 1.31":             true,
		"Test the cache before use":             true,
		"Release the lock":                      true,
	} {
		in := changelog.Input{Merges: []changelog.Merge{titled(1, title, "")}, Version: "v1.5.0"}
		if got := changelog.Build(in, reading("titles")); (len(got.Notes) == 1) != isNote {
			t.Errorf("%q: got %+v", title, got)
		}
	}
	if got := told(reading("titles"), nil, titled(1, "test: a", "", "kind/bug")); got != "#1 bug a" {
		t.Errorf("with a label: got %q", got)
	}
	c := reading("titles")
	c.Titles.Types["ci"] = "cleanup"
	if got := told(c, nil, titled(1, "ci: a", "")); got != "#1 cleanup a" {
		t.Errorf("with a setting: got %q", got)
	}
}

func TestARobotIsNoAuthor(t *testing.T) {
	coAuthor := func(login string) string {
		return "\nCo-authored-by: Some One <1+" + login + "@users.noreply.github.com>"
	}
	for _, tt := range []struct{ author, trailers, want string }{
		{"dev-a", coAuthor("dev-b"), "dev-a"},
		{"pick-robot", "", ""},
		{"Copilot", "", ""},
		{"helper[bot]", coAuthor("dev-b") + coAuthor("other[bot]"), "dev-b"},
		{"helper[bot]", coAuthor("dev-b") + coAuthor("dev-c"), ""},
		{"helper[bot]", coAuthor("dev-b") + "\nCo-authored-by: Another <another@example.com>", ""},
		{"dependabot[bot]", coAuthor("dev-b"), "dependabot[bot]"},
	} {
		m := by(tt.author, "", titled(1, "a", ""))
		m.Message = "a\n" + tt.trailers
		if got := reading("titles").AuthorOf(m); got != tt.want {
			t.Errorf("%s, %q: got %q, want %q", tt.author, strings.TrimSpace(tt.trailers), got, tt.want)
		}
	}
}

func TestLabelGroups(t *testing.T) {
	c := reading("titles")
	c.LabelGroups = []changelog.LabelGroup{
		{Kind: "ui", Labels: []string{"ui"}, ExcludeLabels: []string{"internal"}},
		{Kind: "feature", Labels: []string{"enhancement"}, ExcludeLogins: []string{"dev-z"}},
	}
	got := told(c, nil, titled(1, "a", "", "enhancement", "ui"), titled(2, "b", "", "enhancement", "ui", "internal"),
		titled(3, "c", "", "ui", "internal"), by("dev-z", "", titled(4, "feat: d", "")), by("dev-z", "", titled(5, "fix: e", "")))
	if want := "#1 ui a; #2 feature b; #5 bug e; #3 filtered; #4 filtered"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
