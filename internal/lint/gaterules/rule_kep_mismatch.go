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
		Name:     "kep-mismatch",
		Severity: lint.Note,
		Summary:  "A gate's KEP does not list it, or gives other milestones.",
		Doc:      "It needs `--keps`. The KEP is often the wrong one of the two. A KEP's milestones are compared with the first gate that it lists.",
	},
	needs: needKEPPaths,
	run: func(in *input, pass *lint.Pass) {
		if in.KEPs == nil {
			pass.Abstain()
			return
		}
		for _, d := range in.ownGates {
			cited, at := citedKEPs(in, d)
			if cited == nil {
				continue
			}
			i := slices.IndexFunc(cited, func(k kep.KEP) bool { return k.Broken || slices.Contains(k.Gates, d.Name) })
			if i < 0 {
				pass.Report(finding(d.Name, at, "%s does not list %s; add it to feature-gates in its kep.yaml, or correct the link", cited[0].Dir, d.Name))
				continue
			}
			if differences := milestoneDifferences(d, cited[i]); differences != nil {
				pass.Report(finding(d.Name, at, "%s reached %s; correct it in %s, or here", d.Name, english.List(differences), cited[i].Dir))
			}
		}
	},
}

// citedKEPs returns the KEPs that a gate links to, and where the first such link is.
func citedKEPs(in *input, d decl.Declaration) (cited []kep.KEP, at decl.Span) {
	for _, c := range citations(d) {
		keps, _ := in.indexed(c)
		if cited == nil {
			at = c.at
		}
		cited = append(cited, keps...)
	}
	return cited, at
}

func milestoneDifferences(d decl.Declaration, k kep.KEP) []string {
	if k.Broken || k.Gates[0] != d.Name {
		return nil
	}
	var differences []string
	for _, stage := range []featuregates.Stage{featuregates.Alpha, featuregates.Beta, featuregates.GA} {
		reached := firstIn(d, stage)
		planned := k.Milestones[stage]
		// Minor version 0 is a placeholder on either side.
		if reached.Minor() > 0 && planned.Minor() > 0 && reached != planned {
			differences = append(differences, fmt.Sprintf("%s in %s (the KEP says %s)", stage, reached, planned))
		}
	}
	return differences
}
