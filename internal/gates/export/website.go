package export

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/lifeline"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

var (
	pageName    = regexp.MustCompile(`^\w[\w.-]*$`)
	frontMatter = regexp.MustCompile(`(?s)\A\s*---[ \t]*\r?\n(|.*?\n)---[ \t]*(?:\r?\n|\z)`)
)

// fromTheStart stands in where a gate has no version, as it does in component-base.
// The website's table of gates fails on a stage with no fromVersion.
const fromTheStart = "0.0"

// ErrNoFolder means that the pages of the website format have nowhere to go.
var ErrNoFolder = errors.New("the website format is a page for each gate")

// websitePages returns one page for each gate, as kubernetes/website has them.
func websitePages(registry featuregates.Registry, dir string) ([]textfile.Change, error) {
	if dir == "" {
		return nil, ErrNoFolder
	}
	var files []textfile.Change
	for _, gate := range registry.Gates {
		if !pageName.MatchString(gate.Name) {
			return nil, fmt.Errorf("%s:%d: %q cannot name a page; use letters, digits, dots and dashes", gate.File, gate.Line, gate.Name)
		}
		if _, err := textfile.Inside(dir, gate.Name+".md"); err != nil && !errors.Is(err, os.ErrNotExist) {
			return nil, err
		}
		file, err := textfile.Amend(filepath.Join(dir, gate.Name+".md"), func(old []byte) ([]byte, error) {
			return websitePage(gate, registry.Releases, old)
		})
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// websitePage sets the keys that say what the gate's life is, and adds those
// that the website needs. All else in the page stays.
func websitePage(gate featuregates.Gate, releases []featuregates.Version, page []byte) ([]byte, error) {
	if bytes.HasPrefix(page, []byte("+++")) {
		return nil, errors.New("the front matter is TOML; write it as YAML")
	}
	if len(page) == 0 && gate.Description != "" {
		page = []byte(inert.Markdown(gate.Description) + "\n")
	}
	if !frontMatter.Match(page) {
		page = slices.Concat(textfile.EndLinesLike(page, []byte("---\n---\n")), page)
	}
	at := frontMatter.FindSubmatchIndex(page)
	matter := front(textfile.LF(page[at[2]:at[3]]))
	removed := ""
	if !gate.Removed.IsZero() {
		removed = "removed: true\n"
	}
	err := cmp.Or(
		matter.checkStages(),
		matter.add("title", "", "title: "+gate.Name+"\n"),
		matter.add("content_type", "title", "content_type: feature_gate\n"),
		matter.add("_build", "content_type", "_build:\n  list: never\n  render: false\n"),
		matter.set("stages", stages(gate, releases)),
		matter.set("removed", removed),
	)
	if string(matter) == string(textfile.LF(page[at[2]:at[3]])) {
		return page, err
	}
	return slices.Concat(page[:at[2]], textfile.EndLinesLike(page, matter), page[at[3]:]), err
}

func stages(gate featuregates.Gate, releases []featuregates.Version) string {
	var out strings.Builder
	out.WriteString("stages:\n")
	for _, period := range lifeline.Periods(gate, releases) {
		stage := strings.ToLower(string(period.Stage))
		if period.Stage == featuregates.GA {
			stage = "stable"
		}
		out.WriteString("  - ")
		if stage != "" {
			fmt.Fprintf(&out, "stage: %s\n    ", stage)
		}
		fmt.Fprintf(&out, "defaultValue: %t\n", period.Default)
		if period.Locked {
			out.WriteString("    locked: true\n")
		}
		fmt.Fprintf(&out, "    fromVersion: %q\n", cmp.Or(period.From.String(), fromTheStart))
		if !period.To.IsZero() {
			fmt.Fprintf(&out, "    toVersion: %q\n", period.To)
		}
	}
	return out.String()
}
