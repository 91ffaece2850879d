package noterules

import (
	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var ignoredNote = rule{
	Rule: lint.Rule{
		Name: "ignored-note", Severity: lint.Warning,
		Summary: "A pull request has a real note and the release-note-none label.",
		Doc:     "The label wins, so the note is not published.",
	},
	each: func(p *pass, pr *pull) {
		if pr.reason == changelog.ReasonNone && len(pr.body.Notes) > 0 {
			p.reportf(pr.Number, "the label %s hides the note in the description; remove the label, or write NONE", p.Config.Notes.Labels.None)
		}
	},
}
