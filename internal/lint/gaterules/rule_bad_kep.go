package gaterules

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/english"
)

var badKEP = rule{
	Rule: lint.Rule{
		Name: "bad-kep", Severity: lint.Error,
		Summary: "A gate links to a KEP that does not exist.",
		Doc:     "Links into the repository's own `keps/` folder are always checked, unless they name a commit or a tag. Other links are checked against `--keps`.",
	},
	run: func(p *pass) {
		for _, d := range p.gates.own() {
			for _, c := range citations(d) {
				keps, covered := p.indexed(c)
				exists := keps != nil
				switch {
				case p.isOwn(c):
					exists = c.Pinned || p.hasFile(c.Path)
				case !covered || c.Repo != kep.Kubernetes || c.Number == 0:
					p.ran[p.rule.Name] = false
					continue
				}
				if exists {
					continue
				}
				advice := "correct the link"
				if suggested := p.suggestions(d.Name); suggested != nil {
					advice = "the gate is listed in " + english.List(suggested)
				}
				p.reportf(d.Name, c.at, "%s links to %s, and there is no such KEP; %s", d.Name, c.address, advice)
			}
		}
	},
}

// isOwn reports whether a citation leads into this repository. In a fork only the name is the same.
func (p *pass) isOwn(c citation) bool {
	if p.tree.Files == nil || c.Path == "" || gosource.IsVendored(c.at.Start.Filename) {
		return false
	}
	if c.Repo != "" && strings.EqualFold(c.Repo, p.Repo) {
		return true
	}
	module := path.Base(modfile.ModulePath(p.text("go.mod")))
	return p.hasFile("keps") && (c.Repo == "" || path.Base(c.Repo) == path.Base(p.Repo) || path.Base(c.Repo) == module)
}
