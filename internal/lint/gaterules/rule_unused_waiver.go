package gaterules

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var unusedWaiver = rule{
	Rule: lint.Rule{
		Name: "unused-waiver", Severity: lint.Warning,
		Summary: "A waiver waives nothing.",
		Doc: "A waiver is a comment on a gate: `// gatelog:ignore RULE reason`. It needs a known rule and a reason. " +
			"It is judged idle only if its rule ran, and never for the rules against `--base`.",
	},
	run: func(p *pass) {
		for _, d := range p.gates.own() {
			for _, waiver := range d.Comment.Waivers() {
				switch {
				case !slices.Contains(p.RuleNames, waiver.Rule):
					p.reportf(d.Name, waiver.Span, "the waiver on %s names %q, which is not a rule%s", d.Name, waiver.Rule,
						cmp.Or(spelling.Hint(waiver.Rule, p.RuleNames), "; `gatelog rules` lists them"))
				case waiver.Reason == "":
					p.reportf(d.Name, waiver.Span, "the waiver of %s on %s gives no reason, so it does not count; add one after the rule", waiver.Rule, d.Name)
				case p.ran[waiver.Rule] && !p.waived[waiver] && waiver.Rule != p.rule.Name:
					p.reportf(d.Name, waiver.Span, "%s no longer breaks %s; delete the waiver", d.Name, waiver.Rule)
				}
			}
		}
	},
}
