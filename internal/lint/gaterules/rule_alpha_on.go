package gaterules

import (
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
)

var alphaOn = rule{
	Rule: lint.Rule{
		Name:     "alpha-on",
		Severity: lint.Error,
		Summary:  "A gate is alpha and on by default.",
		Doc:      "Users must choose an alpha feature. Only the newest entry is judged, since earlier ones are history.",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.policed {
			if spec, at := newest(d); spec.Stage == featuregates.Alpha && spec.Default {
				pass.Report(finding(d.Name, at, "%s is alpha and on by default; turn it off, or make it beta", d.Name))
			}
		}
	},
}
