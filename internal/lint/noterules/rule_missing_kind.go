package noterules

import "github.com/gatelog/gatelog/internal/lint"

var missingKind = rule{
	Rule: lint.Rule{
		Name: "missing-kind", Severity: lint.Warning,
		Summary: "A note has no kind, so it would be uncategorized.",
		Doc:     "A `kind/` label counts. Where there is none, so does a `/kind bug` line in the description.",
	},
	each: func(p *pass, pr *pull) {
		if len(pr.notes) > 0 && len(pr.notes[0].Kinds) == 0 {
			p.reportf(pr.Number, "the note has no kind; add a %s label, or a line such as \"/kind bug\" or \"/kind feature\"", p.Config.Notes.Labels.Kind)
		}
	},
}
