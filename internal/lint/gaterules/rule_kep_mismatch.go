package gaterules

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/english"
)

var kepMismatch = rule{
	Rule: lint.Rule{
		Name: "kep-mismatch", Severity: lint.Note,
		Summary: "A gate's KEP does not list it, or gives other milestones.",
		Doc:     "It needs `--keps`. The KEP is often the wrong one of the two. A KEP's milestones are compared with the first gate that it lists.",
	},
	run: func(p *pass) {
		p.ran[p.rule.Name] = p.KEPs != nil
		for _, d := range p.gates.own() {
			var cited []kep.KEP
			var at decl.Span
			for _, c := range slices.Backward(citations(d)) {
				if keps, _ := p.indexed(c); keps != nil {
					cited, at = append(keps, cited...), c.at
				}
			}
			i := slices.IndexFunc(cited, func(k kep.KEP) bool { return k.Broken || slices.Contains(k.Gates, d.Name) })
			if cited != nil && i < 0 {
				p.reportf(d.Name, at, "%s does not list %s; add it to feature-gates in its kep.yaml, or correct the link", cited[0].Dir, d.Name)
			} else if cited != nil && !cited[i].Broken && cited[i].Gates[0] == d.Name {
				if differences := milestoneDifferences(d, cited[i]); differences != nil {
					p.reportf(d.Name, at, "%s reached %s; correct it in %s, or here", d.Name, english.List(differences), cited[i].Dir)
				}
			}
		}
	},
}

func milestoneDifferences(d decl.Declaration, k kep.KEP) []string {
	var differences []string
	for _, stage := range []featuregates.Stage{featuregates.Alpha, featuregates.Beta, featuregates.GA} {
		if reached, planned := firstIn(d, stage), k.Milestones[stage]; reached.Minor() > 0 && planned.Minor() > 0 && reached != planned {
			differences = append(differences, fmt.Sprintf("%s in %s (the KEP says %s)", stage, reached, planned))
		}
	}
	return differences
}

// firstIn returns when a gate entered a stage, or zero.
func firstIn(d decl.Declaration, stage featuregates.Stage) featuregates.Version {
	if i := slices.IndexFunc(d.Specs, func(s featuregates.Spec) bool { return s.Stage == stage }); i >= 0 {
		return d.Specs[i].Version
	}
	return featuregates.Version{}
}
