package file

import (
	"bytes"
	"errors"
	"strings"
	"testing"
)

const draft = `# v1.2.0

- Stop it.
- Back up.

## Changes by Kind

### Feature

- Added a flag. (#1)
- Added a file:
  ` + "```" + `
  a:
    b: c
  ` + "```" + `
  (#2)

### Bug

- Fixed a crash. (#3)
- Fixed a leak. (#4)
`

func releaseOf(markdown string) Release { return Release{Name: "v1.2.0", Markdown: []byte(markdown)} }

func TestWhatPeopleDidIsGuarded(t *testing.T) {
	written := string(insert(t, "# v1.1.0\n", releaseOf(draft), Guard))
	later := releaseOf(strings.Replace(draft, "Added a flag.", "Added two flags.", 1) + "- Fixed a hang. (#5)\n")
	tests := []struct{ name, old, new, want string }{
		{"reworded", "a crash", "a rare crash", "lost:\n  20: - Fixed a rare crash. (#3)\n"},
		{"code spans added", "a leak", "a `leak`", "lost:\n  21: - Fixed a `leak`. (#4)\n"},
		{"a sample's indent", "    b: c", "  b: c", "lost:\n  11: - Added a file:"},
		{"deleted", "- Fixed a leak. (#4)\n", "", "come back:\n  - Fixed a leak. (#4)"},
		{"moved", "### Bug\n\n- Fixed a crash. (#3)\n", "- Fixed a crash. (#3)\n\n### Bug\n\n", "come back:\n  - Fixed a crash. (#3)"},
		{"deleted, and reworded upstream", "- Added a flag. (#1)\n", "", "come back:\n  - Added two flags. (#1)"},
		{"steps in another order", "- Stop it.\n- Back up.", "- Back up.\n- Stop it.", "come back:\n  - Stop it."},
		{"a step repeated", "- Back up.", "- Back up.\n- Stop it.", "lost:\n  5: - Stop it."},
		{"commented out", "- Fixed a leak. (#4)", "<!--\n- Fixed a leak. (#4)\n-->", "come back:\n  - Fixed a leak. (#4)"},
		{"prose", "# v1.2.0\n", "# v1.2.0\n\nThanks!\n", "lost:\n  3: Thanks!"},
		{"prose below the stamp", "# v1.1.0", "## Thanks\n\n# v1.1.0", "## Thanks"},
		{"a heading at the title's level", "### Bug", "# Bugs", "# Bugs"},
		{"a comment", "### Bug", "<!-- check this -->\n### Bug", "<!-- check this -->"},

		{"a date in the title", "# v1.2.0", "# v1.2.0 - 2026-01-01", ""},
		{"other bullets", "\n- ", "\n* ", ""},
		{"spaces at the ends of lines", ")\n", ") \n", ""},
		{"more blank lines", "\n\n", "\n\n\n", ""},
		{"wrapped", "a crash. (#3)", "a\n  crash.\n  (#3)", ""},
		{"CRLF", "\n", "\r\n", ""},
		{"another order", "- Fixed a crash. (#3)\n- Fixed a leak. (#4)", "- Fixed a leak. (#4)\n- Fixed a crash. (#3)", ""},
		{"the same change as upstream", "Added a flag.", "Added two flags.", ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, err := Insert([]byte(strings.ReplaceAll(written, tt.old, tt.new)), later, Guard)
			switch {
			case tt.want == "" && (err != nil || !bytes.Contains(got, []byte("a hang"))):
				t.Errorf("got %v\n%s", err, got)
			case tt.want != "" && (!errors.Is(err, ErrEdited) || !strings.Contains(err.Error(), tt.want)):
				t.Errorf("got %v, want %q", err, tt.want)
			}
		})
	}
}

func TestASectionWithNoStamp(t *testing.T) {
	const generated = "\n## Changelog since v1.0.0\n\n### Promoted\n\n- `A`: Alpha, off by default → Beta, locked on ([KEP-1](https://example.com), #1)\n" +
		"\n## Dependencies\n\n### Changed\n\n- example.com/a: v1.0.0 → 0123abc\n\n_Nothing has changed._\n"
	later := releaseOf(strings.Replace(draft, "- Fixed a leak. (#4)\n", "", 1))
	later.Earlier = func() ([]byte, error) { return []byte(draft), nil }
	if got := insert(t, draft+generated, later, Guard); unstamped(got) != string(later.Markdown) || !bytes.Contains(got, []byte("gatelog:1")) {
		t.Errorf("got\n%s", got)
	}
	for _, byHand := range []string{
		"- Fixed a bad leak. (#4)\n",
		"- `A`: Alpha, off by default. Try it!\n",
		"- example.com/a: v1.0.0 → v1.1.0 (fixes a crash)\n",
		"### Changed\n- example.com/a: v1.0.0 → v1.1.0\n",
		"## Dependencies\n### Changed\n- Kubernetes: v1.30.0 → v1.31.0\n",
		"### Changelog since we last met\n",
	} {
		if _, err := Insert([]byte(draft+byHand), later, Guard); !errors.Is(err, ErrEdited) {
			t.Errorf("%q: got %v", byHand, err)
		}
	}
	if got := insert(t, draft, releaseOf(draft), Guard); string(got) != draft {
		t.Errorf("a section that was up to date became\n%s", got)
	}
}

func TestAStampThatCannotBeReadProtectsNothingLess(t *testing.T) {
	written := string(insert(t, "# v1.1.0\n", releaseOf(draft), Guard))
	later := releaseOf(strings.Replace(draft, "a leak", "two leaks", 1))
	for _, damaged := range []string{"gatelog:2 ", "gatelog:1 A", "gatelog:1 ?"} {
		if _, err := Insert([]byte(strings.Replace(written, "gatelog:1 ", damaged, 1)), later, Guard); !errors.Is(err, ErrEdited) {
			t.Errorf("%q: got %v", damaged, err)
		}
	}
}

func TestCompareDisregardsTheStamp(t *testing.T) {
	stale := strings.Replace(string(insert(t, "# v1.1.0\n", releaseOf(draft), Guard)), "a crash", "a rare crash", 1)
	imported := releaseOf(strings.Replace(draft, "a crash", "a rare crash", 1))
	for _, file := range []string{stale, unstamped([]byte(stale))} {
		if got := insert(t, file, imported, Compare); string(got) != file {
			t.Errorf("got\n%s", got)
		}
	}
	if got := insert(t, stale, imported, Guard); string(got) == stale || unstamped(got) != unstamped([]byte(stale)) {
		t.Errorf("writing did not just renew the stamp:\n%s", got)
	}
}

// The stamp is stored in people's files, so its form must never change.
func TestAStoredStampIsRead(t *testing.T) {
	const stored = "# v1.2.0\n\n## Bug\n\n- Old.\n\n<!-- gatelog:1 KCLhKFbBj+S54Ea0 -->\n"
	if got := insert(t, stored, sample(), Guard); unstamped(got) != rendered {
		t.Errorf("got\n%s", got)
	}
}
