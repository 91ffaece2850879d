package gaterules

import (
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
)

var lockedEarly = rule{
	Rule: lint.Rule{
		Name:     "locked-early",
		Severity: lint.Error,
		Summary:  "A gate is alpha or beta, and locked.",
		Doc:      "Until a feature is GA or deprecated, users must be able to switch it. Only the newest entry is judged.",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.policed {
			spec, at := newest(d)
			if spec.Locked && (spec.Stage == featuregates.Alpha || spec.Stage == featuregates.Beta) {
				pass.Report(finding(d.Name, at, "%s is locked while still %s; unlock it, or make it GA or deprecated", d.Name, spec.Stage))
			}
		}
	},
}
