package noterules

import (
	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var ignoredNote = rule{
	Rule: lint.Rule{
		Name:     "ignored-note",
		Severity: lint.Warning,
		Summary:  "A pull request has a real note and the release-note-none label.",
		Doc:      "The label wins, so the note is not published.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		if pr.reason == changelog.ReasonNone && len(pr.description.Notes) > 0 && in.reads(changelog.FromBlocks) {
			pass.Report(finding(pr.Number, "the label %s hides the note in the description; remove the label, or write NONE", in.Config.Notes.Labels.None))
		}
	}),
}
