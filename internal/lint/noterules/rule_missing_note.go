package noterules

import (
	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var missingNote = rule{
	Rule: lint.Rule{
		Name: "missing-note", Severity: lint.Error,
		Summary: "A pull request has no release note, and does not say NONE.",
		Doc:     "The `release-note-none` label also answers it. A backport may leave its block empty, and takes the note of its original.",
	},
	each: func(p *pass, pr *pull) {
		if _, malformed := p.strayNote(pr); pr.reason == changelog.ReasonNoNote && (!malformed || !p.enabled(malformedNote.Rule)) {
			p.add(pr.Number, lint.Finding{
				Message: "the description has no release note; say what changes for users in a release-note block, or write NONE in it",
				Detail:  block("NONE"),
			})
		}
	},
}
