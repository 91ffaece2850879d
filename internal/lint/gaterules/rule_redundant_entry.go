package gaterules

import (
	"github.com/gatelog/gatelog/internal/gates/edit"
	"github.com/gatelog/gatelog/internal/lint"
)

var redundantEntry = rule{
	Rule: lint.Rule{
		Name:     "redundant-entry",
		Severity: lint.Error,
		Summary:  "An entry has the stage, default and lock of the one before it.",
		Doc:      "A gate keeps its state until an entry changes it, and component-base refuses an entry that changes nothing. A flipped default or a later lock is a change. `--fix` deletes the entry.",
	},
	needs: needDeclarationTexts,
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.declarations {
			for i, spec := range d.Specs {
				if !isRedundant(d.Specs, i) {
					continue
				}
				at := d.Entries[i].Span
				f := finding(d.Name, at, "%s repeats %q in its %s entry; delete the entry", d.Name, spec.State(), spec.Version)
				if !isWaitedOn(d.Specs, i) {
					f.Fix = edit.DeleteEntry(in.Texts[f.File], at)
				}
				pass.Report(f)
			}
		}
	},
}
