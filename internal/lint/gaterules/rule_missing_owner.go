package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var missingOwner = rule{
	Rule: lint.Rule{
		Name:     "missing-owner",
		Severity: lint.Warning,
		Summary:  "A gate has no owner, in a project where four gates in five have one.",
		Doc:      "An owner is who to ask before the gate is promoted or removed. `owner: N/A` names nobody.",
	},
	run: func(in *input, pass *lint.Pass) {
		// A change must not turn old gates into findings, so the project's habit is the one at the base.
		usual := in.gates
		if in.Base != nil && in.OnlyNew {
			usual = in.baseGates
		}
		if usual.share(hasOwner) < 4.0/5 {
			return
		}
		for _, d := range in.ownGates {
			if hasOwner(d) {
				continue
			}
			advice := `add "// owner: @LOGIN" to its comment`
			if !d.IsInGo() {
				advice = `add "owners: [LOGIN]"`
			}
			pass.Report(finding(d.Name, d.Home(), "%s has no owner, as most gates here do; %s", d.Name, advice))
		}
	},
}

// hasOwner counts a misspelt tag too, since misspelt-tag reports that.
func hasOwner(d decl.Declaration) bool {
	return len(d.Owners) > 0 || slices.ContainsFunc(d.Comment, func(line decl.Line) bool { return intendedTag(line) == "owner" })
}
