package noterules

import (
	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var missingNote = rule{
	Rule: lint.Rule{
		Name:     "missing-note",
		Severity: lint.Error,
		Summary:  "A pull request has no release note, and does not say NONE.",
		Doc:      "The `release-note-none` label also answers it. A backport may leave its block empty, and takes the note of its original.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		isMalformed := pr.strayNote != "" && lint.Severities(in.Config.Rules).Enabled(malformedNote.Rule)
		if pr.reason != changelog.ReasonNoNote || isMalformed {
			return
		}
		f := finding(pr.Number, "the description has no release note; say what changes for users in a release-note block, or write NONE in it")
		f.Detail = block("NONE")
		pass.Report(f)
	}),
}
