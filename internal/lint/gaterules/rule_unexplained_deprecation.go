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
		Name:     "unexplained-deprecation",
		Severity: lint.Warning,
		Summary:  "A gate is deprecated, and no comment says why or what to do.",
		Doc:      "Any sentence about the deprecation, a replacement or the removal counts, as do any comment beside the entries and a field with a message.",
	},
	needs: needDeclarationTexts,
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.ownGates {
			spec, at := newest(d)
			if spec.Stage != featuregates.Deprecated || d.HasMessage || in.isKubernetesList(d) {
				continue
			}
			if !slices.ContainsFunc(d.Comment, explains) && !explains(decl.Line{Text: d.Description}) {
				pass.Report(finding(d.Name, at, "%s is deprecated, and nothing says why; add a comment such as \"Deprecated: use X instead\"", d.Name))
			}
		}
	},
}

func explains(line decl.Line) bool {
	// In "Deprecated: v1.34, use Cache", words follow the version.
	if stage, _, _ := line.Stage(); stage == featuregates.Deprecated && len(strings.Fields(line.Text)) > 3 {
		return true
	}
	isSentence := line.IsProse() && len(strings.Fields(line.Text)) > 1
	return isSentence && (line.OnEntries || explanation.MatchString(line.Text))
}

var explanation = regexp.MustCompile(`(?i)deprecat|remov|replace|instead|no longer|no effect|no-op|supersed|obsolete|legacy|migrat|sunset|in favou?r|renamed|temporary`)
