package noterules

import (
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var brokenFragment = rule{
	Rule: lint.Rule{
		Name:     "broken-fragment",
		Severity: lint.Error,
		Summary:  "A fragment cannot be read, so its note would be lost.",
		Doc:      "Once a release has deleted the file, a map that gives the pull request a text, or drops it, answers this.",
	},
	Run: func(in *input, pass *lint.Pass) {
		for _, pr := range in.fates() {
			isMended := pr.reason == changelog.ReasonSuppressed || slices.ContainsFunc(pr.notes, func(n changelog.Note) bool { return n.Edited })
			for _, fragment := range pr.Fragments {
				if fragment.Fault == "" || fragment.Withdrawn || isMended {
					continue
				}
				f := pr.finding("%s", fragment.Fault)
				f.File, f.Line, f.Column = fragment.File, fragment.Line, 1
				f.WholeItem = true
				f.Detail = in.sampleFragment(pr.Number, "Say what changes for users.")
				pass.Report(f)
			}
		}
	},
}
