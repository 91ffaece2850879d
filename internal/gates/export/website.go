package export

import (
	"bytes"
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
	frontMatter = regexp.MustCompile(`(?s)\A\s*---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|\z)`)
	topLevelKey = regexp.MustCompile(`^([\w-]+):`)
)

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
		file, err := textfile.Rewrite(filepath.Join(dir, gate.Name+".md"), func(old []byte) ([]byte, error) {
			return websitePage(gate, registry.Releases, old), nil
		})
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func websitePage(gate featuregates.Gate, releases []featuregates.Version, old []byte) []byte {
	prose, others := old, ""
	if match := frontMatter.FindSubmatch(old); match != nil {
		prose = old[len(match[0]):]
		others = otherKeys(string(match[1]))
	} else if len(old) == 0 && gate.Description != "" {
		prose = []byte(inert.Markdown(gate.Description) + "\n")
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "---\ntitle: %s\ncontent_type: feature_gate\n_build:\n  list: never\n  render: false\n%s\nstages:\n", gate.Name, others)
	for _, period := range lifeline.Periods(gate, releases) {
		stage := strings.ToLower(string(period.Stage))
		if period.Stage == featuregates.GA {
			stage = "stable"
		}
		fmt.Fprintf(&out, "  - stage: %s\n    defaultValue: %t\n", stage, period.Default)
		if period.Locked {
			out.WriteString("    locked: true\n")
		}
		if !period.From.IsZero() {
			fmt.Fprintf(&out, "    fromVersion: %q\n", period.From)
		}
		if !period.To.IsZero() {
			fmt.Fprintf(&out, "    toVersion: %q\n", period.To)
		}
	}
	if !gate.Removed.IsZero() {
		out.WriteString("\nremoved: true\n")
	}
	return slices.Concat(out.Bytes(), []byte("---\n"), prose)
}

// otherKeys returns the lines of the front matter that people added.
func otherKeys(front string) string {
	var kept strings.Builder
	keep := true
	for line := range strings.Lines(front) {
		if key := topLevelKey.FindStringSubmatch(line); key != nil {
			keep = !slices.Contains([]string{"title", "content_type", "_build", "stages", "removed"}, key[1])
		}
		if (keep || strings.HasPrefix(line, "#")) && strings.TrimSpace(line) != "" {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
