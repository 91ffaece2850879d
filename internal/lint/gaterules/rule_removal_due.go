package gaterules

import "github.com/gatelog/gatelog/internal/lint"

var removalDue = rule{
	Rule: lint.Rule{
		Name: "removal-due", Severity: lint.Warning,
		Summary: "A gate has outlived its removal date.",
		Doc:     "The date is the gate's own \"remove in\" comment, or else its lock plus `gates.removalWindow` minor versions (3 by default).",
	},
	run: func(p *pass) {
		if len(p.gates) == 0 || !p.needsVersion() {
			return
		}
		for _, d := range p.gates {
			if due, why := p.removableFrom(d); !due.IsZero() && !p.Building.Before(due) {
				p.reportf(d.Name, d.Key, "%s is due for removal in %s: %s; remove the gate", d.Name, p.Building, why)
			}
		}
	},
}
