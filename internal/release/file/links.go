package file

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/stencil"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

var (
	// labelInTitle captures the "1.2.0" of a heading such as "[1.2.0] - 2026-01-05", whose address is defined elsewhere.
	labelInTitle = regexp.MustCompile(`\[([^\]]*\d[^\]]*)\](?:$|[^(\[])`)
	// sinceLast matches the definition of the link to what is not released yet.
	sinceLast = regexp.MustCompile(`(?i)^\[unreleased\]:.*\.\.`)
)

// withLinksTo defines the link in each new release's heading as that of the release before it is defined, as Keep a Changelog
// has it. The link to what is unreleased then starts at the newest. The updates are newest first.
func (d *document) withLinksTo(updates []update) *document {
	lines := slices.Clone(d.lines)
	for _, u := range slices.Backward(updates) {
		previous, hasPrevious := parseName(u.Previous)
		if !u.section.isNew || !hasPrevious {
			continue
		}
		previous.prefixIsOptional = u.PrefixIsOptional
		label := d.labelOf(u.release)
		if label == "" || definitionOf(label, lines) >= 0 {
			continue
		}
		model := definitionOf(d.labelOf(previous), lines)
		if model < 0 {
			continue
		}
		values := stencil.Release{Name: u.Name, Previous: u.Previous}
		last := stencil.Release{Name: u.Previous}
		if at := slices.IndexFunc(lines, sinceLast.MatchString); at >= 0 && last.CutOut(lines[at]).Has(stencil.Number) {
			lines[at] = values.Fill(last.CutOut(lines[at]))
		}
		definition := values.Fill(last.CutOut(strings.TrimSpace(lines[model]))) + "\n"
		lines = slices.Insert(lines, model, string(textfile.EndLinesLike([]byte(lines[0]), []byte(definition))))
	}
	if len(lines) == len(d.lines) {
		return d
	}
	return parse([]byte(strings.Join(lines, "")))
}

// labelOf returns the label of the link in a release's heading, or "".
func (d *document) labelOf(release name) string {
	title, _ := d.findTitle(release, false)
	match := labelInTitle.FindStringSubmatch(title.text)
	if match == nil {
		return ""
	}
	return match[1]
}

// definitionOf returns the line that gives a label its address, or -1.
func definitionOf(label string, lines []string) int {
	start := "[" + label + "]:"
	return slices.IndexFunc(lines, func(line string) bool { return label != "" && strings.HasPrefix(line, start) })
}
