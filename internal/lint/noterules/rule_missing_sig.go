package noterules

import (
	"github.com/gatelog/gatelog/internal/lint"
)

var missingSIG = rule{
	Rule: lint.Rule{
		Name:     "missing-sig",
		Severity: lint.Warning,
		Summary:  "A note has no SIG, in a project that uses SIGs.",
		Doc:      "A project uses SIGs if its pull request template mentions `/sig`, a `needs-sig` label is on, half the release's notes have one, or the config gives this rule a severity.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		if in.labels.usesSIGs && len(pr.notes) > 0 && len(pr.notes[0].SIGs) == 0 {
			pass.Report(finding(pr.Number, "the note has no SIG; add a %s label, or a line such as \"/sig node\"", in.Config.Notes.Labels.SIG))
		}
	}),
}
