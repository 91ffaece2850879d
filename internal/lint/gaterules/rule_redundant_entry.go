package gaterules

import (
	"fmt"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
)

var redundantEntry = rule{
	Rule: lint.Rule{
		Name: "redundant-entry", Severity: lint.Error,
		Summary: "An entry has the stage, default and lock of the one before it.",
		Doc:     "A gate keeps its state until an entry changes it, and component-base refuses an entry that changes nothing. A flipped default or a later lock is a change. `--fix` deletes the entry.",
	},
	run: func(p *pass) {
		for _, d := range live(p.tree.Declarations) {
			for i, spec := range d.Specs {
				if !isRedundant(d.Specs, i) {
					continue
				}
				f := lint.Finding{Gate: d.Name, Message: fmt.Sprintf("%s repeats %q in its %s entry; delete the entry", d.Name, spec.State(), spec.Version)}
				if !isWaitedOn(d.Specs, i) {
					f.Fix = p.deletion(d.Entries[i].Span)
				}
				p.add(d.Entries[i].Span, f)
			}
		}
	},
}

func isRedundant(specs []featuregates.Spec, i int) bool {
	return i > 0 && specs[i].SameState(specs[i-1])
}

// isWaitedOn reports whether the next entry needs this one to stand before it.
func isWaitedOn(specs []featuregates.Spec, i int) bool {
	return i+1 < len(specs) && !specs[i+1].MinCompatibilityVersion.IsZero() && specs[i].Version != specs[i-1].Version
}
