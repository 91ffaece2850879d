package noterules

import (
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var deprecationNeedsNote = rule{
	Rule: lint.Rule{
		Name: "deprecation-needs-note", Severity: lint.Error,
		Summary: "A deprecation says NONE.",
		Doc:     "Users learn of a deprecation from the changelog, and its clock starts there.",
	},
	each: func(p *pass, pr *pull) {
		if pr.reason == changelog.ReasonNone && slices.Contains(pr.body.Labels(pr.Labels, "kind", p.Config.Notes.Labels.Kind), "deprecation") {
			p.reportf(pr.Number, "a deprecation must have a release note; say what is deprecated, and what to use instead")
		}
	},
}
