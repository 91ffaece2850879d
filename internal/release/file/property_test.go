package file

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/testutil/property"
)

// writer makes up a changelog. Each line of prose is unlike any other, so that a lost one is noticed.
type writer struct {
	*rapid.T
	prose []string
}

func (w *writer) pick(choices ...string) string {
	return rapid.SampledFrom(choices).Draw(w.T, "choice")
}

func (w *writer) title(version string) string {
	anchor := w.pick("", "", "<a id=\"x\"></a>\n")
	style := w.pick("# v@", "## @ - 2026-01-01", "## [@] - 2026-01-01", "## v@/v0.@", "# Release notes for v@", "## @ (Oct 27, 2025)",
		"### [@](https://example.com)", "v@\n======", "@\n---", "## 2026-01-01 v@", "## Changes in v@", "**v@**", "<h2>v@</h2>")
	style = strings.Replace(style, "v0.@", "v9"+version, 1)
	return anchor + strings.ReplaceAll(style, "@", version) + "\n"
}

func (w *writer) text() string {
	var out strings.Builder
	for range rapid.IntRange(1, 4).Draw(w.T, "blocks") {
		w.prose = append(w.prose, fmt.Sprintf("prose <%d>", len(w.prose)))
		shape := w.pick("@\n", "- @\n", "* A\n  @\n", "#### @\n", "> @\n", "<!-- A -->\n@\n", "```\n#### @\n```\n", "~~~yaml\n@\n~~~\n",
			"- A\n  ```\n@\n```\n", "- A\n  ```\n  @\n  ``` (#1)\n", "```\n@\n", "```go\n@\n", "    ```\n@\n")
		out.WriteString(w.pick("\n", "\n", "\n\n") + strings.Replace(shape, "@", w.prose[len(w.prose)-1], 1))
	}
	return out.String()
}

func (w *writer) releases(versions ...string) string {
	var out strings.Builder
	for _, version := range versions {
		if rapid.Bool().Draw(w.T, version) {
			out.WriteString(w.title(version) + w.text() + "\n")
		}
	}
	return out.String()
}

// around returns what is above and below the place of v1.2.0.
func (w *writer) around() (above, below string) {
	above = w.pick("# Changelog\n\n", "---\ntitle: News\n---\n\n", "News.\n\n## Unreleased\n\n- Soon.\n\n") + w.releases("1.10.0", "1.2.1")
	below = w.releases("1.2.0-rc.1", "1.1.0", "1.0.0") + w.title("0.1.0") + w.text() + w.pick("", "End", "\n[a]: https://example.com\n")
	return above, below
}

func (w *writer) endings() *strings.Replacer { return strings.NewReplacer("\n", w.pick("\n", "\r\n")) }

func TestNothingOutsideTheSectionChanges(t *testing.T) {
	property.Check(t, 2000, func(t *rapid.T) {
		w := writer{T: t}
		above, below := w.around()
		mode := merge.Keep
		old := ""
		if rapid.Bool().Draw(t, "the release is there") {
			mode = merge.Replace
			above += w.title("1.2.0")
			old = w.text()
			below = "\n" + below
		}
		endings := w.endings()
		above, below = endings.Replace(above), endings.Replace(below)
		got, _, err := Insert([]byte(above+endings.Replace(old)+below), mode, sample())
		section, keptAbove := strings.CutPrefix(string(got), above)
		section, keptBelow := strings.CutSuffix(section, below)
		if err != nil || !keptAbove || !keptBelow || !strings.Contains(section, "- New.") || strings.Contains(section, "prose") {
			t.Fatalf("%v\n%s\nbecame\n%s", err, above+old+below, got)
		}
	})
}

func TestNoLineOfAPersonIsLost(t *testing.T) {
	property.Check(t, 2000, func(t *rapid.T) {
		w := writer{T: t}
		above, below := w.around()
		file := []byte(above + w.title("1.2.0") + w.text() + "\n" + below)
		if rapid.Bool().Draw(t, "gatelog wrote it") {
			file, _, _ = Insert([]byte(above+below), merge.Keep, releaseOf("v1.2.0", "# v1.2.0\n\nProse.\n\n## Bug\n\n- A file:\n  ```\n  a: b\n  ```\n- Old.\n")) // the other property checks this
		}
		lines := slices.Collect(strings.Lines(string(file)))
		for range rapid.IntRange(0, 3).Draw(t, "edits") {
			at := rapid.IntRange(0, len(lines)).Draw(t, "line")
			lines = slices.Insert(lines, at, w.pick("", w.title("1.1.9"))+w.text())
		}
		edited := w.endings().Replace(strings.Join(lines, ""))
		got, _, err := Insert([]byte(edited), merge.Keep, sample())
		if errors.Is(err, merge.ErrNoStamp) || errors.Is(err, ErrUntitled) {
			return
		}
		for _, line := range w.prose {
			if err != nil || strings.Contains(edited, line) && !strings.Contains(string(got), line) {
				t.Fatalf("%v: %q is lost from\n%s", err, line, edited)
			}
		}
	})
}
