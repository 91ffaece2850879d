package file

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
)

const release = "# v1.2.0\n\n## Changes by Kind\n\n### Bug\n\n- New.\n"

var files = []struct{ name, before, after string }{
	{"new file", "", beginTOC + "\n\n- [v1.2.0](#v120)\n  - [Changes by Kind](#changes-by-kind)\n    - [Bug](#bug)\n\n" + endTOC + "\n\n" + release},
	{
		"table of contents", beginTOC + "\nold\n" + endTOC + "\n\n# v1.2.0-rc.1\n## Bug\n",
		beginTOC + "\n\n- [v1.2.0](#v120)\n  - [Changes by Kind](#changes-by-kind)\n    - [Bug](#bug)\n- [v1.2.0-rc.1](#v120-rc1)\n  - [Bug](#bug-1)\n\n" + endTOC + "\n\n" + release + "\n# v1.2.0-rc.1\n## Bug\n",
	},
	{"between", "# v1.3.0\n\n```\nopen  \n\n# v1.1.0\n\nOld.", "# v1.3.0\n\n```\nopen  \n\n" + release + "\n# v1.1.0\n\nOld."},
	{"oldest", "# v1.3.0\nNewer.", "# v1.3.0\nNewer.\n\n" + release},
	{"replaced", "# v1.2.0\n\n## Stale\n```\n# v1.0.0 is a comment\n```\n\n# v1.1.0\n", release + "\n# v1.1.0\n"},
	{"flat", "## v1.1.0\n\n## Changes by Kind\n", "#" + release + "\n## v1.1.0\n\n## Changes by Kind\n"},
	{"nested, with a footer", "# Changelog\n\n## [1.2.0] - 2026-01-01\n\nStale.\n\n[1.2.0]: https://example.com\n", "# Changelog\n\n## v1.2.0\n\n### Changes by Kind\n\n#### Bug\n\n- New.\n\n[1.2.0]: https://example.com\n"},
	{"a version in a subheading", "# v1.2.0\n\n### 1.0.0 upgrade notes\n\n# Widgets v1.1.0\n", release + "\n# Widgets v1.1.0\n"},
	{"underlined", "v1.1.0\n======\n", release + "\nv1.1.0\n======\n"},
	{"appendix", "# v1.2.0\n\nStale.\n\n# Older releases\n", release + "\n# Older releases\n"},
	{"CRLF", "# v1.1.0\r\nMixed\n", strings.ReplaceAll(release+"\n", "\n", "\r\n") + "# v1.1.0\r\nMixed\n"},
}

func TestInsert(t *testing.T) {
	for _, tt := range files {
		for _, before := range []string{tt.before, tt.after} {
			if got, err := Insert([]byte(before), []byte(release), "v1.2.0"); err != nil || string(got) != tt.after {
				t.Errorf("%s: %v\n got %q\nwant %q", tt.name, err, got, tt.after)
			}
		}
	}
}

// Whatever a file holds, adding a release that it lacks loses none of it.
func FuzzInsert(f *testing.F) {
	for _, tt := range files {
		f.Add([]byte(tt.before))
	}
	f.Fuzz(func(t *testing.T, before []byte) {
		after, err := Insert(before, []byte("# v7.7.7\n\n- New.\n"), "v7.7.7")
		if err != nil || bytes.Contains(before, []byte(beginTOC)) || bytes.Contains(before, []byte("7.")) || len(bytes.TrimSpace(before)) == 0 {
			return
		}
		kept := 0
		for kept < len(before) && before[kept] == after[kept] {
			kept++
		}
		if !bytes.HasSuffix(after, before[kept:]) {
			t.Errorf("%q became %q", before, after)
		}
	})
}

func TestFitCutsBetweenEntries(t *testing.T) {
	long := changelog.Release{Version: "v1.2.0", CVEs: []changelog.CVE{{ID: "CVE-1"}}}
	for pr := 1; pr <= 200; pr++ {
		long.Notes = append(long.Notes, changelog.Note{PR: pr, Text: fmt.Sprintf("Change %d.", pr), Kind: []string{"cleanup", "feature"}[pr%2], ActionRequired: pr == 200})
	}
	conventions := changelog.DefaultConventions()
	markdown := func(r changelog.Release) ([]byte, error) {
		return render.Markdown(r, render.Options{Conventions: conventions})
	}
	text, err := Fit(long, conventions, 3000, "https://example.com/full", markdown)
	for _, want := range []string{"CVE-1", "Change 200. (#200)", "Change 199. (#199)", ")\n\n---\n", "(https://example.com/full)"} {
		if err != nil || len(text) > 3000 || len(text) < 2900 || !strings.Contains(string(text), want) {
			t.Fatalf("no %q in %d bytes: %v\n%s", want, len(text), err, text)
		}
	}
	if _, err := Fit(long, conventions, 100, "", markdown); err == nil {
		t.Error("urgent notes were cut")
	}
}
