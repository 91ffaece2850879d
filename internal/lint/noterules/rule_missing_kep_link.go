package noterules

import (
	"slices"

	"github.com/gatelog/gatelog/internal/lint"
)

var missingKEPLink = rule{
	Rule: lint.Rule{
		Name:     "missing-kep-link",
		Severity: lint.Warning,
		Summary:  "A pull request adds or promotes a gate, and nothing links to its design.",
		Doc:      "A link on the gate counts, as does a KEP address or a `docs` block in the description. It is not repeated where `missing-kep` fires. In a project whose gates seldom have links, it runs only if the config gives it a severity.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		for _, change := range in.Steps[pr.Number] {
			if change.From != nil && !change.Promotes() || slices.Contains(in.Unlinked, change.Gate) {
				continue
			}
			d, isDeclared := in.declarations[change.Gate]
			if isDeclared && (in.habits.HasLink(d) || !in.habits.Expects(d) && in.Config.Rules["missing-kep-link"] == "") {
				continue
			}
			gate := in.after[change.Gate]
			if len(change.Links) > 0 || len(gate.Links) > 0 || len(pr.description.Links()) > 0 {
				continue
			}
			f := finding(pr.Number, "%s is new or promoted, and neither it nor the description links to a KEP; "+
				"add \"// kep: URL\" to its comment, or the link to the description", change.Gate)
			pass.Report(in.atGate(change.Gate, f))
		}
	}),
}
