package file

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatelog/gatelog/internal/release/merge"
)

const rendered = "# v1.2.0\n\n## Changes by Kind\n\n### Bug\n\n- New.\n"

// body returns the rendered release less its title, for a title at some level.
func body(level int) string {
	deeper := strings.Repeat("#", level)
	return "\n" + deeper + "# Changes by Kind\n\n" + deeper + "## Bug\n\n- New.\n"
}

func whole(level int) string { return strings.Repeat("#", level) + " v1.2.0\n" + body(level) }

var stampAndGap = regexp.MustCompile(`\r?\n<!-- gatelog:2 \S+ -->\r?\n`)

func unstamped(text []byte) string { return stampAndGap.ReplaceAllString(string(text), "") }

func insert(t *testing.T, file string, r Release, mode merge.Mode) []byte {
	t.Helper()
	got, _, err := Insert([]byte(file), mode, r)
	if err != nil {
		t.Fatalf("%v\n%s", err, file)
	}
	return got
}

func releaseOf(name, markdown string) Release {
	return Release{
		Name:   name,
		Render: func(time.Time) (merge.Fresh, error) { return merge.Fresh{Lines: merge.Lines(markdown)}, nil },
		AtTag:  func(string) ([]byte, error) { return nil, nil },
		TagOf:  func(string) string { return "" },
	}
}

func sample() Release { return releaseOf("v1.2.0", rendered) }

// In these files, ‸ marks where the release goes in.
var places = []struct {
	name, file string
	level      int
}{
	{"on top", "# Changelog\n\nProse.\n\n‸## 1.1.0 - 2026-01-01\n\n- Old.\n", 2},
	{"in brackets", "## [Unreleased]\n\n- Soon.\n\n‸## [1.1.0] - 2026-01-01\n\n[1.1.0]: https://example.com\n", 2},
	{"between", "# v1.3.0\n\n‸# v1.1.0\n", 1},
	{"below an open fence", "# v1.3.0\n\n```\nopen\n\n‸# v1.1.0\n\nOld.", 1},
	{"between two open fences", "# v1.3.0\n\n```\nopen\n\n‸# v1.1.0\n\n```\nopen\n\n# v1.0.0\n", 1},
	{"below a fence that opens indented", "# v1.3.0\n- A\n  ```\ncode\n```\n\n‸# v1.1.0\n```\ncode\n```\n", 1},
	{"below a sample", "# Changelog\n\n```\n\n## v1.0.0\n\n```\n\n‸## v1.1.0\n\n## v1.0.0\n", 2},
	{"below a comment", "# Changelog\n\n<!--\n## v1.2.0\n-->\n<!-- next -->\n\n‸## v1.1.0\n", 2},
	{"below front matter", "---\ntitle: v1.0.0\n---\n\n‸# v1.1.0\n", 1},
	{"above an anchor", "‸<a id=\"v1.1.0\"></a>\n# v1.1.0\n", 1},
	{"above an anchor with a gap", "# Changelog\n\n‸<a name=\"1.1.0\"></a>\n\n## 1.1.0\n", 2},
	{"release notes for", "‸# Release notes for v1.1.0\n", 1},
	{"a product's name", "‸## Widget Server v1.1.0\n", 2},
	{"a date in words", "‸## 1.1.0 (Oct 27, 2025)\n", 2},
	{"the date first", "‸## 2025-10-27 v1.1.0\n", 2},
	{"a word after it", "‸## v1.1.0 Beta\n", 2},
	{"two versions", "## v9.1.0/v1.3.0\n\n‸## v9.0.0/v1.1.0\n", 2},
	{"two versions, one a pre-release", "‸## v2.0.0-rc6/v1.1.0\n", 2},
	{"changes since", "‸# Changes since v1.0.0\n", 1},
	{"only dates", "# News\n\n‸## 2025-01-01\n", 2},
	{"a product's minor version", "# News 1.2\n\n‸## Widgets 1.1\n", 2},
	{"links to releases", "# News\n\n[v1.2.0](#v120)\n\n‸## v1.1.0\n", 2},
	{"a link", "‸### [1.1.1](https://example.com/v1.1.0...v1.1.1) (2025-10-27)\n\n### Bug Fixes\n", 3},
	{"no patch number", "‸## v1.1\n", 2},
	{"underlined", "‸v1.1.0\n======\n", 1},
	{"bold", "# Changelog\n\n‸**v1.1.0**\n\n- Old.\n", 2},
	{"HTML", "‸<h3>v1.1.0</h3>\n", 3},
	{"a title with a version", "# Changelog 1.1\n\n‸## 1.1.0\n", 2},
	{"a list of releases", "# History\n\n- [v1.1.0](#v110)\n\n‸# v1.1.0\n", 1},
	{"its pre-release", "‸# v1.2.0-rc.1\n", 1},
	{"another build", "# v1.2.0+dist.0\n\n‸# v1.1.0\n", 1},
	{"another module", "## api/v1.2.0\n\n## api/v1.0.0\n\n‸## v1.1.0\n", 2},
	{"only other modules", "‸## api/v1.2.0\n", 2},
	{"oldest first", "# v1.0.0\n\n# v1.1.0\n\n‸# v1.3.0\n", 1},
	{"above an appendix", "## v1.3.0\n\n‸## Older releases\n", 2},
	{"above link definitions", "## [1.3.0]\n\n- A.\n\n‸[1.3.0]: https://example.com\n", 2},
	{"above a group", "# Changelog\n\n‸## 1.1\n\n### 1.1.0\n", 3},
	{"in its group", "# Changelog\n\n## 1.2\n\n‸### 1.2.0-rc.1\n", 3},
}

func TestANewReleaseGoesInItsPlace(t *testing.T) {
	for _, tt := range places {
		t.Run(tt.name, func(t *testing.T) {
			got := insert(t, strings.Replace(tt.file, "‸", "", 1), sample(), merge.Keep)
			if want := strings.Replace(tt.file, "‸", whole(tt.level)+"\n", 1); unstamped(got) != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			if again := insert(t, string(got), sample(), merge.Keep); !bytes.Equal(again, got) {
				t.Errorf("a second run gives\n%s", again)
			}
		})
	}
}

func TestInsert(t *testing.T) {
	const toc = "\n\n- [v1.2.0](#v120)\n  - [Changes by Kind](#changes-by-kind)\n    - [Bug](#bug)\n"
	tests := []struct{ name, before, after string }{
		{"a new file", "", rendered},
		{
			"a table of contents", beginTOC + "\nJump to:\n- [old](#old)\n" + endTOC + "\n\n# v1.2.0-rc.1\n## Bug\n",
			beginTOC + "\nJump to:" + toc + "- [v1.2.0-rc.1](#v120-rc1)\n  - [Bug](#bug-1)\n\n" + endTOC + "\n\n" + rendered + "\n# v1.2.0-rc.1\n## Bug\n",
		},
		{"a marker in a sample", "```\n" + beginTOC + "\n```\n", "```\n" + beginTOC + "\n```\n\n" + rendered},
		{"the oldest", "# v1.3.0\nNewer.", "# v1.3.0\nNewer.\n\n" + rendered},
		{"the newest, last", "# v1.0.0\n\n# v1.1.0\n", "# v1.0.0\n\n# v1.1.0\n\n" + rendered},
		{"only Unreleased", "### Unreleased\n", "### Unreleased\n\n" + whole(3)},
		{"flat", "## v1.1.0\n\n## Changes by Kind\n", "#" + rendered + "\n## v1.1.0\n\n## Changes by Kind\n"},
		{"CRLF", "# v1.1.0\r\nMixed\n", strings.ReplaceAll(rendered+"\n", "\n", "\r\n") + "# v1.1.0\r\nMixed\n"},
	}
	for _, tt := range tests {
		if got := insert(t, tt.before, sample(), merge.Keep); unstamped(got) != tt.after {
			t.Errorf("%s:\n got %q\nwant %q", tt.name, got, tt.after)
		}
	}
}

// In these files, the release's old text is between « and ».
var sections = []struct {
	name, file string
	level      int
}{
	{"a date and a link", "# Changelog\n\n## [1.2.0] - 2026-01-01\n«\nStale.\n»\n[1.2.0]: https://example.com\n", 2},
	{"anchors", "<a id=\"a\"></a>\n# v1.2.0\n«Stale.\n»\n---\n\n<a id=\"b\"></a>\n# v1.1.0\n", 1},
	{"a marker", "## v2.0.0/v1.2.0\n«\n- Stale.\n»\n<!-- previous -->\n\n## v1.9.0/v1.1.0\n", 2},
	{"underlined", "v1.2.0\n======\n«\nStale\n-----\n»\nv1.1.0\n======\n", 1},
	{"a comment in a sample", "# v1.2.0\n«\n## Stale\n```\n# v1.0.0 is a comment\n# Not a heading\n```\n»\n# v1.1.0\n", 1},
	{"a release in a sample", "# v1.2.0\n«\n```\nA\n\n# v1.1.0\n\n```\n»\n# v1.1.0\n", 1},
	{"an open fence", "# v1.2.0\n«```go\nStale.\n»# v1.1.0\n```go\nKept.\n```\n", 1},
	{"subheadings with versions", "# v1.2.0\n«\n## Downloads for v1.2.0\n## Upgrading from v1.1.0\n## Kubernetes 1.30\n## Changes in v1.2.0\n»\n# v1.1.0\n", 1},
	{"parts at its own level", "### [1.2.0](https://example.com)\n«\n### Bug Fixes\n\n### Odd\n»\n## [1.1.0](https://example.com)\n\n### Odd\n", 3},
	{"an odd part before a usual one", "# v1.2.0\n«\n# Steps\n\n# Changes by Kind\n»\n# Support\n\n# Dependencies\n", 1},
	{"an appendix", "# v1.2.0\n«\nStale.\n»\n# Support\n\nKept.\n\n# v1.1.0\n", 1},
	{"a deeper release", "# v1.2.0\n«\nStale.\n»\n#### v1.1.0 Hotfix\n", 1},
	{"a named release", "# v1.2.0\n«\nStale.\n»\n## Widgets 1.1.0: The Sequel\n", 1},
	{"a plain release", "# v1.2.0\n«\nStale.\n»\nVersion 1.1.0 (2025-01-01)\n", 1},
	{"a bold release", "## v1.2.0\n«\nStale.\n»\n**v1.1.0** - first stable\n", 2},
	{"a minor version", "## v1.2.0\n«\nStale.\n»\n### 1.1\n", 2},
	{"a named release in HTML", "## v1.2.0\n«\nStale.\n»\n<h2>Widgets v1.1.0</h2>\n", 2},
	{"an indented release", "## v1.2.0\n«\nStale.\n»\n   ## v1.1.0 Codename\n", 2},
	{"changes since", "## v1.2.0\n«\nStale.\n»\n## Changes since v1.0.0\n", 2},
	{"an archive", "## v1.2.0\n«\nStale.\n»\n<details><summary>Older releases</summary>\n", 2},
	{"a guide above it", "## Upgrade guide for v1.2.0\n\nKept.\n\n## v1.2.0\n«\nStale.\n»", 2},
	{"a folded release", "# v1.2.0\n«\nStale.\n»\n<details>\n<summary>v1.1.0</summary>\n", 1},
	{"Unreleased, last", "# v1.1.0\n\n# v1.2.0\n«\nStale.\n»\n## Unreleased\n", 1},
}

func TestOnlyTheSectionIsReplaced(t *testing.T) {
	marks := strings.NewReplacer("«", "", "»", "")
	old := regexp.MustCompile(`(?s)«.*»`)
	for _, tt := range sections {
		t.Run(tt.name, func(t *testing.T) {
			file := marks.Replace(tt.file)
			if _, _, err := Insert([]byte(file), merge.Keep, sample()); !errors.Is(err, merge.ErrNoStamp) {
				t.Errorf("unasked, it gives %v", err)
			}
			got := insert(t, file, sample(), merge.Replace)
			if want := old.ReplaceAllString(tt.file, body(tt.level)); unstamped(got) != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			if again := insert(t, string(got), sample(), merge.Keep); !bytes.Equal(again, got) {
				t.Errorf("a second run gives\n%s", again)
			}
		})
	}
}

func TestATemplateOfAnyShapeIsReplaced(t *testing.T) {
	const older = "\n## v1.1.0\n\n- Kept.\n"
	for _, template := range []string{
		"No title, draft 1.\n",
		"# Widgets v1.2.0, draft 1\n\nText.\n",
		"v1.2.0\n======\n\nOther\n=====\n\ndraft 1\n",
		"# v1.2.0\n\n# v1.0.0\n\n**v0.9.0**\n\n## Unreleased\n\ndraft 1\n",
		"# v1.2.0\n\n```\nopen, draft 1\n",
		"# v1.2.0\n\n[a]: https://example.com/draft 1\n<!-- draft 1 -->\n\n---\n",
	} {
		first := insert(t, "# Changelog\n"+older, releaseOf("v1.2.0", template), merge.Keep)
		next := releaseOf("v1.2.0", strings.ReplaceAll(template, "draft 1", "draft 2"))
		got := string(insert(t, string(first), next, merge.Keep))
		if want := string(insert(t, "# Changelog\n"+older, next, merge.Keep)); got != want || !strings.HasSuffix(got, older) {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAFileNamedAfterTheRelease(t *testing.T) {
	const matter, old = "---\ntitle: Notes\n---\n\n", "## Highlights\n\n- By hand.\n\n## Changes since v1.1.0\n"
	r := sample()
	r.Path = "CHANGELOG/v1.2.0.md"
	if _, _, err := Insert([]byte(matter+old), merge.Keep, r); !errors.Is(err, merge.ErrNoStamp) {
		t.Errorf("unasked, it gives %v", err)
	}
	for before, want := range map[string]string{
		"":                     rendered,
		matter + old:           matter + rendered,
		"# v1.2.0-rc.1\nOld\n": rendered + "\n# v1.2.0-rc.1\nOld\n",
	} {
		if got := insert(t, before, r, merge.Replace); unstamped(got) != want {
			t.Errorf("%q: got %q, want %q", before, got, want)
		}
	}
}

func TestInsertRefuses(t *testing.T) {
	for file, want := range map[string]string{
		"Text.\n" + beginTOC + "\n\n# v1.1.0\n":       "line 2 has no end",
		beginTOC + "\n\n# v1.1.0\n\n" + endTOC + "\n": "line 1 has no end",
	} {
		if _, _, err := Insert([]byte(file), merge.Replace, sample()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", file, err)
		}
	}
	if _, _, err := Insert(nil, merge.Keep, Release{Name: "Unreleased"}); err == nil {
		t.Error("a release with no version was written")
	}
}

func TestDropped(t *testing.T) {
	got := Dropped([]byte("# v1.2.0\n## Changes since v1.1.0\n# 1.1.0\n# api/v1.0.0\n"), []byte(rendered))
	if !slices.Equal(got, []string{"1.1.0", "api/v1.0.0"}) {
		t.Errorf("got %q", got)
	}
}

// Whatever a file holds, adding a release that it lacks loses none of it.
func FuzzInsert(f *testing.F) {
	for _, tt := range slices.Concat(places, sections) {
		f.Add([]byte(tt.file))
	}
	f.Fuzz(func(t *testing.T, before []byte) {
		if bytes.Contains(before, []byte(beginTOC)) || bytes.Contains(before, []byte("77.")) || len(bytes.TrimSpace(before)) == 0 {
			return
		}
		after := insert(t, string(before), releaseOf("v77.7.7", "# v77.7.7\n\n- New.\n"), merge.Keep)
		kept := 0
		for kept < len(before) && before[kept] == after[kept] {
			kept++
		}
		if !bytes.HasSuffix(after, before[kept:]) {
			t.Errorf("%q became %q", before, after)
		}
	})
}
