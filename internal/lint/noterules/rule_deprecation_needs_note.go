package noterules

import (
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var deprecationNeedsNote = rule{
	Rule: lint.Rule{
		Name:     "deprecation-needs-note",
		Severity: lint.Error,
		Summary:  "A deprecation says NONE.",
		Doc:      "Users learn of a deprecation from the changelog, and its clock starts there.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		kinds := pr.description.Labels(pr.Labels, "kind", in.Config.Notes.Labels.Kind)
		if pr.reason == changelog.ReasonNone && slices.Contains(kinds, "deprecation") {
			pass.Report(finding(pr.Number, "a deprecation must have a release note; say what is deprecated, and what to use instead"))
		}
	}),
}
