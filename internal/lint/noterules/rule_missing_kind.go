package noterules

import (
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var missingKind = rule{
	Rule: lint.Rule{
		Name:     "missing-kind",
		Severity: lint.Warning,
		Summary:  "A note has no kind, so it would be uncategorized.",
		Doc:      "A `kind/` label counts. Where there is none, so does a `/kind bug` line in the description, and the prefix of a title that is the note.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		if len(pr.notes) == 0 || len(pr.notes[0].Kinds) > 0 {
			return
		}
		note := pr.notes[0]
		f := finding(pr.Number, "the note has no kind; add a %s label, or a line such as \"/kind bug\" or \"/kind feature\"", in.Config.Notes.Labels.Kind)
		// A title or a fence may say "urgent" instead of a kind.
		if note.ActionRequired && (note.From != "" || strings.ContainsAny(pr.description.Tag, ": ")) || lacksPrefix(in, pr) {
			return
		}
		if note.From == changelog.FromTitles {
			f.Message = "the note has no kind; add a label, or start the title like this"
			f.Detail = in.sampleTitle(note.Text)
		}
		pass.Report(f)
	}),
}
