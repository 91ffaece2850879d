package noterules

import (
	"github.com/gatelog/gatelog/internal/lint"
)

var revertedNote = rule{
	Rule: lint.Rule{
		Name:     "reverted-note",
		Severity: lint.Warning,
		Summary:  "A revert has a note of its own, so the note that it undoes is published too.",
		Doc:      "A revert with no note takes both out of the release. With one, only a person can tell what users should read.",
	},
	Run: func(in *input, pass *lint.Pass) {
		for _, revert := range in.Release.Undecided {
			if undone := in.byNumber[revert.Of]; undone != nil && len(undone.notes) > 0 {
				pass.Report(finding(revert.PR, "it reverts #%d, and both notes are published; should they be? `gatelog notes edit %d --drop` takes both out", revert.Of, revert.PR))
			}
		}
	},
}
