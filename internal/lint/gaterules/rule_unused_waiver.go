package gaterules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var unusedWaiver = lint.Check[waiverFacts]{
	Rule: lint.Rule{
		Name:     "unused-waiver",
		Severity: lint.Warning,
		Summary:  "A waiver waives nothing.",
		Doc: "A waiver is a comment on a gate: `// gatelog:ignore RULE reason`. It needs a known rule and a reason. " +
			"It is judged idle only if its rule ran, and never for the rules against `--base`. " +
			"A waiver in a file that only mentions gates is checked for its rule and its reason alone.",
	},
	Run: func(in waiverFacts, pass *lint.Pass) {
		for _, d := range in.ownGates {
			for _, waiver := range d.Comment.Waivers() {
				if fault := waiverFault(in, d.Name, waiver); fault != "" {
					pass.Report(finding(d.Name, waiver.Span, "%s", fault))
				}
			}
		}
		if in.Mentions == nil {
			return
		}
		// A file's waiver may be for a gate that only an older release had, which a clone may lack. So none is called idle.
		for file := range in.Mentions.Waivers {
			for _, waiver := range in.waiversIn(file) {
				if fault := whyVoid(in, waiver, ""); fault != "" {
					pass.Report(finding("", waiver.Span, "%s", fault))
				}
			}
		}
	},
}

// waiverFacts add to the usual facts what came of the other rules.
type waiverFacts struct {
	*input
	// used holds the waivers that covered a finding.
	used map[decl.Waiver]bool
	// complete holds the rules that judged everything.
	complete map[string]bool
}

func waiverFault(in waiverFacts, gate string, waiver decl.Waiver) string {
	if fault := whyVoid(in, waiver, " on "+gate); fault != "" {
		return fault
	}
	if in.complete[waiver.Rule] && !in.used[waiver] && !judgesChange(waiver.Rule) {
		return fmt.Sprintf("%s no longer breaks %s; delete the waiver", gate, waiver.Rule)
	}
	return ""
}

// whyVoid says why a waiver does not count, or returns "" if it does. where is empty, or such as " on Cache".
func whyVoid(in waiverFacts, waiver decl.Waiver, where string) string {
	switch {
	case !slices.Contains(in.RuleNames, waiver.Rule):
		advice := cmp.Or(spelling.Hint(waiver.Rule, in.RuleNames), "; `gatelog rules` lists them")
		return fmt.Sprintf("the waiver%s names %q, which is not a rule%s", where, waiver.Rule, advice)
	case waiver.Reason == "":
		return fmt.Sprintf("the waiver of %s%s gives no reason, so it does not count; add one after the rule", waiver.Rule, where)
	}
	return ""
}

// judgesChange reports whether a rule's silence holds for one change only.
func judgesChange(name string) bool {
	return slices.ContainsFunc(all(), func(r rule) bool { return r.Name == name && r.againstBase })
}
