package noterules

import "github.com/gatelog/gatelog/internal/lint"

var invalidConfig = rule{
	Rule: lint.Rule{
		Name: "invalid-config", Severity: lint.Warning,
		Summary: "A pull request leaves .gatelog.yaml broken.",
		Doc:     "A pull request is checked with the config of its base, so the fault would otherwise show only after the merge.",
	},
	whole: func(p *pass) {
		if p.ConfigError != nil {
			p.add(p.Pulls[0].Number, lint.Finding{Message: "gatelog will stop working once this merges; correct the config", Detail: p.ConfigError.Error()})
		}
	},
}
