package gaterules

import (
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var promotionDue = rule{
	Rule: lint.Rule{
		Name:     "promotion-due",
		Severity: lint.Warning,
		Summary:  "A comment such as \"GA in 0.18\" names a version that has come.",
		Doc:      "`gatelog gates due` lists these gates, and those that are due for removal.",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.ownGates {
			if _, isPlanned := d.PlannedPromotion(); isPlanned && in.Building.IsZero() {
				pass.Skip(in.unknownVersion())
				return
			}
			if planned, isDue := in.duePromotion(d); isDue {
				spec, _ := newest(d)
				const message = "%s was to be %s in %s, and is still %s; promote it, or change the plan"
				pass.Report(finding(d.Name, planned.Span, message, d.Name, planned.Stage, planned.Version, spec.Stage))
			}
		}
	},
}

func (in *input) duePromotion(d decl.Declaration) (planned decl.Promotion, isDue bool) {
	planned, isPlanned := d.PlannedPromotion()
	// A version from before the gate existed is another project's, as is one with another major number.
	isOwn := planned.Version.Major() == in.Building.Major() && !planned.Version.Before(d.Dated()[0].Version)
	return planned, isPlanned && isOwn && !in.Building.Before(planned.Version)
}
