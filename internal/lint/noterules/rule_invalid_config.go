package noterules

import (
	"github.com/gatelog/gatelog/internal/lint"
)

var invalidConfig = rule{
	Rule: lint.Rule{
		Name:     "invalid-config",
		Severity: lint.Warning,
		Summary:  "A pull request leaves .gatelog.yaml broken.",
		Doc:      "A pull request is checked with the config of its base, so the fault would otherwise show only after the merge.",
	},
	Run: func(in *input, pass *lint.Pass) {
		if in.ConfigError != nil {
			f := finding(in.Pulls[0].Number, "gatelog will stop working once this merges; correct the config")
			f.Detail = in.ConfigError.Error()
			pass.Report(f)
		}
	},
}
