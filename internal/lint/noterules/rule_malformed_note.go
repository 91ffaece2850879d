package noterules

import (
	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var malformedNote = rule{
	Rule: lint.Rule{
		Name:     "malformed-note",
		Severity: lint.Error,
		Summary:  "The note is there, but would be lost.",
		Doc: "It is in a misspelt fence, or is an untagged fence or bare text under the template's user-facing-change heading. " +
			"With the `release-note-none` label it is only a warning, and only for a real note.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		labelledNone := pr.reason == changelog.ReasonNone
		if pr.strayNote == "" || labelledNone && pr.strayNote == "NONE" {
			return
		}
		f := finding(pr.Number, "the note is not in a release-note block, so it would be lost; write it like this")
		if labelledNone {
			f = finding(pr.Number, "the note is not in a release-note block, and the pull request is labelled as having none; to publish it, remove the label and write it like this")
			f.Severity = lint.Warning
		}
		f.Detail = in.block(pr.strayNote)
		pass.Report(f)
	}),
}
