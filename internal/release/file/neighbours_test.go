package file

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gatelog/gatelog/internal/release/merge"
)

func dated2026(name string) Release {
	r := releaseOf(name, "# "+name+"\n\n- New.\n")
	r.FollowsNeighbours, r.Previous, r.Date = true, "v1.1.0", time.Date(2026, 3, 4, 23, 0, 0, 0, time.UTC)
	r.TimeOf = func(string) time.Time { return time.Time{} }
	return r
}

func TestANewReleaseIsHeadedAsItsNeighbours(t *testing.T) {
	for _, c := range []struct{ old, want string }{
		{"## [1.1.0] - 2025-01-02\n", "## [1.2.0] - 2026-03-04\n"},
		{"## 1.1.0 (Oct 27, 2025)\n", "## 1.2.0 (Mar 4, 2026)\n"},
		{"# Release notes for v1.1.0\n", "# Release notes for v1.2.0\n"},
		{"## [v1.1.0](https://example.com/compare/v1.0.0...v1.1.0)\n", "## [v1.2.0](https://example.com/compare/v1.1.0...v1.2.0)\n"},
		{"1.1.0\n-----\n", "1.2.0\n-----\n"},
		{"<a id=\"v1.1.0\"></a>\n## v1.1.0\n", "<a id=\"v1.2.0\"></a>\n## v1.2.0\n"},
		{"## v1.1.0 on 2025-01-02\n\n## v1.0.0 on 2024-01-02\n", "## v1.2.0 on 2026-03-04\n"},
		{"## 1.1.0 (yanked)\n\n## 1.0.1\n", "## 1.2.0\n"},
		// What is one release's own is not repeated.
		{"## 1.1.0 (Fluffy)\n", "## v1.2.0\n"},
		{"## 1.1.0 (January 2nd, 2025)\n", "## v1.2.0\n"},
		{"## v1.1.0/v0.9.0\n\n## v1.0.0/v0.8.0\n", "## v1.2.0\n"},
	} {
		r := dated2026("v1.2.0")
		first := insert(t, c.old, r, merge.Keep)
		if got := unstamped(first); got != c.want+"\n- New.\n\n"+c.old {
			t.Errorf("above %q it wrote\n%s", c.old, got)
		}
		r.Date = r.Date.AddDate(0, 0, 1)
		if again := insert(t, string(first), r, merge.Keep); string(again) != string(first) {
			t.Errorf("a day later, it made\n%s\nof\n%s", again, first)
		}
	}
}

func TestAPlainHeadingThatWasWrittenStays(t *testing.T) {
	plain := dated2026("v1.2.0")
	plain.FollowsNeighbours = false
	first := insert(t, "## [1.1.0] - 2025-01-02\n", plain, merge.Keep)
	if again := insert(t, string(first), dated2026("v1.2.0"), merge.Keep); string(again) != string(first) {
		t.Errorf("it made\n%s\nof\n%s", again, first)
	}
}

func TestAFileKeepsItsOwnOrder(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"by date":               {"1.1.1 2026-02-20, 1.0.1 2026-02-19, 1.1.0 2026-02-10", "1.0.2 1.1.1 1.0.1 1.1.0"},
		"by date, oldest first": {"1.1.0 2026-02-10, 1.0.1 2026-02-19, 1.1.1 2026-02-20", "1.1.0 1.0.1 1.1.1 1.0.2"},
		"on one day":            {"1.1.2 2026-03-04, 1.0.1 2026-02-19, 1.1.0 2026-02-10", "1.1.2 1.0.2 1.0.1 1.1.0"},
		"by version":            {"1.1.1 2026-02-20, 1.1.0 2026-02-10, 1.0.1 2026-02-19", "1.1.1 1.1.0 1.0.2 1.0.1"},
		"by either":             {"1.1.0 2026-02-10, 1.0.1 2026-02-09, 1.0.0 2026-02-01", "1.1.0 1.0.2 1.0.1 1.0.0"},
	} {
		var got []string
		for _, listed := range Releases(insert(t, "## "+strings.ReplaceAll(c.file, ", ", "\n\n## ")+"\n", dated2026("v1.0.2"), merge.Keep)) {
			got = append(got, listed.Name)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestANewFileIsWhatTheTemplateGives(t *testing.T) {
	for _, template := range []string{
		"# Changelog\n\n### v1.2.0\n\n### All changes\n\n- New.\n",
		"## v1.2.0\n\n# Changes\n\n- New.\n",
		"## Changes since v1.1.0\n\n- New.\n",
		"We proudly present v1.2.0 to you.\n\n# All changes\n\n- New.\n",
		"---\ntitle: Notes\n---\n\n## Changes\n\n- New.\n",
	} {
		r := releaseOf("v1.2.0", template)
		r.Path = "v1.2.0.md"
		first := insert(t, "", r, merge.Keep)
		more := releaseOf("v1.2.0", template+"- More.\n")
		more.Path = r.Path
		if got := unstamped(first) + unstamped(insert(t, string(first), more, merge.Keep)); got != template+template+"- More.\n" {
			t.Errorf("two writes of %q gave\n%s", template, got)
		}
	}
}

func TestTheTopOfATemplateGoesOnlyIntoANewFile(t *testing.T) {
	const old = "## v1.1.0\n\n- Old.\n"
	got := unstamped(insert(t, "# History\n\n"+old, releaseOf("v1.2.0", "# Changelog\n\n<a id=\"new\"></a>\n## v1.2.0\n\n- New.\n"), merge.Keep))
	if want := "# History\n\n<a id=\"new\"></a>\n## v1.2.0\n\n- New.\n\n" + old; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAHeadingsLinkIsDefinedAsItsNeighboursIs(t *testing.T) {
	const links = "[Unreleased]: https://example.com/compare/v%s...HEAD\n%s[1.1.0]: https://example.com/compare/v1.0.0...v1.1.0\n"
	for since, want := range map[string]string{"1.1.0": "1.2.0", "2.0.0": "2.0.0"} {
		got := unstamped(insert(t, "## [Unreleased]\n\n## [1.1.0]\n\n"+fmt.Sprintf(links, since, ""), dated2026("v1.2.0"), merge.Keep))
		if !strings.HasSuffix(got, "## [1.1.0]\n\n"+fmt.Sprintf(links, want, "[1.2.0]: https://example.com/compare/v1.1.0...v1.2.0\n")) {
			t.Errorf("got\n%s", got)
		}
	}
}
