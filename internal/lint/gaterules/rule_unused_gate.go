package gaterules

import (
	"path"

	"github.com/gatelog/gatelog/internal/lint"
)

var unusedGate = rule{
	Rule: lint.Rule{
		Name: "unused-gate", Severity: lint.Warning,
		Summary: "A gate can be switched, and nothing reads it.",
		Doc:     "Tests do not count as a use. The rule stays quiet in a library, whose gates are read in other repositories.",
	},
	run: func(p *pass) {
		code := p.code()
		if code == nil {
			return
		}
		for _, d := range p.gates.own() {
			if spec, _ := last(d); !spec.Locked && !code.Used[d.Name] && !code.Libraries[path.Dir(d.File)] {
				p.reportf(d.Name, d.Home(), "%s is never read outside tests, so switching it does nothing; use it, lock it or remove it", d.Name)
			}
		}
	},
}
