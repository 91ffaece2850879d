package gaterules

import (
	"path"

	"github.com/gatelog/gatelog/internal/lint"
)

var unusedGate = rule{
	Rule: lint.Rule{
		Name:     "unused-gate",
		Severity: lint.Warning,
		Summary:  "A gate can be switched, and nothing reads it.",
		Doc:      "Tests do not count as a use. The rule stays quiet in a library, whose gates are read in other repositories.",
	},
	needs: needCode,
	run: func(in *input, pass *lint.Pass) {
		if in.Code == nil {
			pass.Abstain()
			return
		}
		for _, d := range in.ownGates {
			spec, _ := newest(d)
			// A pattern's gate may be read through a variable, or by name from outside Go.
			isTraceable := d.Pattern == "" || d.List.IsValid()
			if isTraceable && !spec.Locked && !in.Code.Used[d.Name] && !in.Code.Libraries[path.Dir(d.File)] {
				pass.Report(finding(d.Name, d.Home(), "%s is never read outside tests, so switching it does nothing; use it, lock it or remove it", d.Name))
			}
		}
	},
}
