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
		Name:     "bad-kep",
		Severity: lint.Error,
		Summary:  "A gate links to a KEP that does not exist.",
		Doc:      "Links into the repository's own `keps/` folder are always checked, unless they name a commit or a tag. Other links are checked against `--keps`.",
	},
	needs: func(in *input, needs *Needs) {
		needKEPPaths(in, needs)
		needs.Texts = append(needs.Texts, "go.mod")
		needs.Paths = append(needs.Paths, "keps")
		for _, c := range in.citations {
			needs.Paths = append(needs.Paths, c.Path)
		}
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.ownGates {
			for _, c := range citations(d) {
				exists, known := kepExists(in, c)
				if !known {
					pass.Abstain()
				}
				if exists || !known {
					continue
				}
				advice := "correct the link"
				if suggested := in.suggestions(d.Name); suggested != nil {
					advice = "the gate is listed in " + english.List(suggested)
				}
				pass.Report(finding(d.Name, c.at, "%s links to %s, and there is no such KEP; %s", d.Name, c.address, advice))
			}
		}
	},
}

func kepExists(in *input, c citation) (exists, known bool) {
	if leadsHome(in, c) {
		return c.Pinned || in.Paths[c.Path], true
	}
	keps, covered := in.indexed(c)
	return keps != nil, covered && c.Repo == kep.Kubernetes && c.Number != 0
}

// leadsHome reports whether a citation leads into this repository.
func leadsHome(in *input, c citation) bool {
	if !in.InTree || c.Path == "" || gosource.IsVendored(c.at.Start.Filename) {
		return false
	}
	if c.Repo != "" && strings.EqualFold(c.Repo, in.Repo) {
		return true
	}
	// In a fork the owner differs, and only the name is the same.
	name := path.Base(c.Repo)
	module := path.Base(modfile.ModulePath(in.Texts["go.mod"]))
	return in.Paths["keps"] && (c.Repo == "" || name == path.Base(in.Repo) || name == module)
}
