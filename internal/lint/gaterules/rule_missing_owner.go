package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var missingOwner = rule{
	Rule: lint.Rule{
		Name: "missing-owner", Severity: lint.Warning,
		Summary: "A gate has no owner, in a project where most gates have one.",
		Doc:     "An owner is who to ask before the gate is promoted or removed. `owner: N/A` names nobody.",
	},
	run: func(p *pass) {
		hasOwner := func(d decl.Declaration) bool {
			return len(d.Owners) > 0 || slices.ContainsFunc(d.Comment, func(line decl.Line) bool { return intendedTag(line) == "owner" })
		}
		// In a change, the project's habit is the one at the base: the change must not turn old gates into findings.
		habit := p.gates
		if p.Base != nil && !p.All {
			habit = live(p.Base.Primary())
		}
		if !habit.most(hasOwner) {
			return
		}
		for _, d := range p.gates.own() {
			if !hasOwner(d) && isGo(d.File) {
				p.reportf(d.Name, d.Home(), "%s has no owner, as most gates here do; add \"// owner: @LOGIN\" to its comment", d.Name)
			} else if !hasOwner(d) {
				p.reportf(d.Name, d.Home(), "%s has no owner, as most gates here do; add \"owners: [LOGIN]\"", d.Name)
			}
		}
	},
}
