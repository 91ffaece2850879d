package noterules

import (
	"github.com/gatelog/gatelog/internal/lint"
)

var missingKind = rule{
	Rule: lint.Rule{
		Name:     "missing-kind",
		Severity: lint.Warning,
		Summary:  "A note has no kind, so it would be uncategorized.",
		Doc:      "A `kind/` label counts. Where there is none, so does a `/kind bug` line in the description.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		if len(pr.notes) > 0 && len(pr.notes[0].Kinds) == 0 {
			pass.Report(finding(pr.Number, "the note has no kind; add a %s label, or a line such as \"/kind bug\" or \"/kind feature\"", in.Config.Notes.Labels.Kind))
		}
	}),
}
