package gaterules

import (
	"github.com/gatelog/gatelog/internal/lint"
)

var removalDue = rule{
	Rule: lint.Rule{
		Name:     "removal-due",
		Severity: lint.Warning,
		Summary:  "A gate has outlived its removal date.",
		Doc:      "The date is the gate's own \"remove in\" comment, or else its lock plus `gates.removalWindow` minor versions (3 by default).",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.gates.policed() {
			if in.Building.IsZero() {
				pass.Skip(in.unknownVersion())
				return
			}
			due, why := removableFrom(d, in.Config.Gates.RemovalWindow)
			if !due.IsZero() && !in.Building.Before(due) {
				pass.Report(finding(d.Name, d.Key, "%s has been due for removal since %s: %s; remove the gate", d.Name, due, why))
			}
		}
	},
}
