package noterules

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/lint"
)

var missingKEPLink = rule{
	Rule: lint.Rule{
		Name: "missing-kep-link", Severity: lint.Warning,
		Summary: "A pull request adds or promotes a gate, and nothing links to its design.",
		Doc:     "A link on the gate counts, as does a KEP address or a `docs` block in the description. It is not repeated where `missing-kep` fires.",
	},
	each: func(p *pass, pr *pull) {
		for _, change := range p.Steps[pr.Number] {
			gate, _ := p.After.Lookup(change.Gate)
			if (change.From == nil || change.Promotes()) && len(change.Links)+len(gate.Links) == 0 && pr.body.Links() == nil && !slices.Contains(p.Unlinked, change.Gate) {
				p.addAtGate(pr.Number, lint.Finding{Gate: change.Gate, Message: fmt.Sprintf(
					"%s is new or promoted, and neither it nor the description links to a KEP; add \"// kep: URL\" to its comment, or the link to the description", change.Gate)})
			}
		}
	},
}
