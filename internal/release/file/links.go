package file

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/stencil"
)

var (
	// labelInTitle captures the "1.2.0" of a heading such as "[1.2.0] - 2026-01-05", whose address is defined elsewhere.
	labelInTitle = regexp.MustCompile(`\[([^\]]*\d[^\]]*)\](?:$|[^(\[])`)
	// sinceLast matches the definition of the link to what is not released yet.
	sinceLast = regexp.MustCompile(`(?i)^\[unreleased\]:.*\.\.`)
)

// withLinkTo defines the link in a new release's heading as that of the release before it is defined, as Keep a Changelog has it.
// The link to what is unreleased then starts at the new release.
func (d *document) withLinkTo(r Release, release name) *document {
	previous, hasPrevious := parseName(r.Previous)
	if !hasPrevious {
		return d
	}
	previous.prefixIsOptional = release.prefixIsOptional
	label, own := d.labelOf(release)
	_, model := d.labelOf(previous)
	if label == "" || own >= 0 || model < 0 {
		return d
	}
	values := stencil.Release{Name: r.Name, Previous: r.Previous}
	lines := slices.Clone(d.lines)
	last := stencil.Release{Name: r.Previous}
	if at := slices.IndexFunc(lines, sinceLast.MatchString); at >= 0 && last.CutOut(lines[at]).Has(stencil.Number) {
		lines[at] = values.Fill(last.CutOut(lines[at]))
	}
	definition := values.Fill(last.CutOut(strings.TrimSpace(lines[model])))
	return parse(splice{from: model, to: model, lines: []string{definition}}.apply(&document{lines: lines}))
}

// labelOf returns the label in a release's heading, and the line that defines it. Those are "" and -1 if there are none.
func (d *document) labelOf(release name) (label string, line int) {
	title, _ := d.findTitle(release, false)
	match := labelInTitle.FindStringSubmatch(title.text)
	if match == nil {
		return "", -1
	}
	return match[1], slices.IndexFunc(d.lines, func(line string) bool { return strings.HasPrefix(line, "["+match[1]+"]:") })
}
