package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var unregisteredGate = rule{
	Rule: lint.Rule{
		Name:     "unregistered-gate",
		Severity: lint.Warning,
		Summary:  "A constant is passed to Enabled, and is in no map of gates.",
		Doc:      "component-base panics when it is asked for a gate that it was not given. Constants of vendored packages, and the names of Kubernetes' gates, are taken to be registered by their own packages.",
	},
	needs: func(in *input, needs *Needs) {
		needCode(in, needs)
		needs.AllOfHead = needs.AllOfHead || needs.Code
	},
	run: func(in *input, pass *lint.Pass) {
		isUnnamed := func(p decl.Problem) bool { return p.Gate == "" }
		if in.Code == nil || len(in.policed) == 0 || slices.ContainsFunc(in.Head.Problems, isUnnamed) {
			pass.Abstain()
			return
		}
		for _, query := range in.Code.Queries {
			_, isElsewhere := in.AllOfHead.Lookup(query.Gate)
			isKnown := isElsewhere || in.gates.has(query.Gate) || in.Foreign(query.Gate) || in.Head.Unreadable(featuregates.Gate{Name: query.Gate})
			if !isKnown && !query.Comment.Waives("unregistered-gate") {
				pass.Report(finding(query.Gate, query.Span, "%s is read here and is in no map of gates, so the program would panic; add it to one", query.Gate))
			}
		}
	},
}
