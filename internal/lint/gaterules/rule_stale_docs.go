package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/internal/gates/claims"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var staleDocs = rule{
	Rule: lint.Rule{
		Name:     "stale-docs",
		Severity: lint.Warning,
		Summary:  "A sentence still gives the stage or the default that this change ends.",
		Doc:      "It needs `--base`. It reads Markdown and Go's comments, and only plain sentences about the present, such as \"`Cache` is alpha\".",
	},
	againstBase: true,
	needs: func(in *input, needs *Needs) {
		if changed := changedGates(in); len(changed) > 0 {
			needMentions(in, needs)
			needs.Followed = append(needs.Followed, changed...)
		}
	},
	run: func(in *input, pass *lint.Pass) {
		if in.Mentions == nil {
			return
		}
		changed := changedGates(in)
		isGate := func(name string) bool { return in.gates.has(name) || changed.has(name) }
		for _, paragraph := range in.Mentions.Paragraphs {
			for _, claim := range claims.InDocs(paragraph.Text(), isGate) {
				before, isChanged := changed.find(claim.Gate)
				if was, _ := before.Current(); !isChanged || !claim.Holds(was) {
					continue
				}
				d, exists := in.gates.find(claim.Gate)
				switch now, _ := d.Current(); {
				case !exists && !in.isElsewhere(claim.Gate):
					pass.Report(finding(claim.Gate, paragraph.From(claim.Offset), "this says that %s is %s, but the change removes it; bring it up to date", claim.Gate, claim))
				case exists && !claim.Holds(now):
					pass.Report(finding(claim.Gate, paragraph.From(claim.Offset), "this says that %s is %s, but the change makes it %s; bring it up to date", claim.Gate, claim, now.State()))
				}
			}
		}
	},
}

// changedGates returns the gates that the change removes, or gives another state, as they were.
func changedGates(in *input) gateList {
	return slices.DeleteFunc(in.baseGates.own(), func(before decl.Declaration) bool {
		d, exists := in.gates.find(before.Name)
		was, _ := before.Current()
		now, _ := d.Current()
		return exists && now.SameState(was) || !exists && in.Head.MayHide(before.Gate, *in.Base)
	})
}
