package gaterules

import (
	"github.com/gatelog/gatelog/internal/lint"
)

var unreadableDeclaration = rule{
	Rule: lint.Rule{
		Name:     "unreadable-declaration",
		Severity: lint.Warning,
		Summary:  "A declaration cannot be worked out from the source.",
		Doc:      "gatelog runs no code and downloads no modules, so names and entries must be constants in the tree or in `vendor/`. Such a gate is missing from every list and check.",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, problem := range in.Head.Problems {
			pass.Report(finding(problem.Gate, problem.Span, "%s", problem.Message))
		}
	},
}
