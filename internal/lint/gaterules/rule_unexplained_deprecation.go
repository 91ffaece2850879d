package gaterules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var unexplainedDeprecation = rule{
	Rule: lint.Rule{
		Name: "unexplained-deprecation", Severity: lint.Warning,
		Summary: "A gate is deprecated, and no comment says why or what to do.",
		Doc:     "Any sentence about the deprecation, a replacement or the removal counts, as does any comment beside the entries.",
	},
	run: func(p *pass) {
		for _, d := range p.gates.own() {
			spec, at := last(d)
			explains := func(line decl.Line) bool {
				return line.IsProse() && len(strings.Fields(line.Text)) > 1 && (line.OnEntries || explanation.MatchString(line.Text))
			}
			if spec.Stage == featuregates.Deprecated && !isKubernetesList(p.text(d.File), d) &&
				!slices.ContainsFunc(d.Comment, explains) && !explains(decl.Line{Text: d.Description}) {
				p.reportf(d.Name, at, "%s is deprecated, and nothing says why; add a comment such as \"Deprecated: use X instead\"", d.Name)
			}
		}
	},
}

var explanation = regexp.MustCompile(`(?i)deprecat|remov|replace|instead|no longer|no effect|no-op|supersed|obsolete|legacy|migrat|sunset|in favou?r|renamed|temporary`)
