package noterules

import (
	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var idleMap = rule{
	Rule: lint.Rule{
		Name:     "idle-map",
		Severity: lint.Warning,
		Summary:  "A map gives text to a pull request that says NONE, and so does nothing.",
		Doc:      "Overruling an author takes `do_not_publish: false`.",
	},
	Run: func(in *input, pass *lint.Pass) {
		for _, m := range in.Maps {
			if pr := in.byNumber[m.PR]; pr != nil && pr.reason == changelog.ReasonNone && (m.Text != nil || m.Entries != nil) {
				f := finding(m.PR, "the pull request says NONE, so the map's text is not published; add \"do_not_publish: false\", or delete the map")
				pass.Report(atMap(m, f))
			}
		}
	},
}
