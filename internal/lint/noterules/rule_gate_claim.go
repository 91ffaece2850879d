package noterules

import (
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/claims"
	"github.com/gatelog/gatelog/internal/lint"
)

var gateClaim = rule{
	Rule: lint.Rule{
		Name:     "gate-claim",
		Severity: lint.Error,
		Summary:  "A note gives a gate a stage or a default that the code contradicts.",
		Doc: "\"From alpha to beta\" claims beta. A sentence that is negated, is about another release or speaks of several gates in turn is not judged. " +
			"Over a release, a note that was true until a later pull request overtook it is a warning.",
	},
	Run: eachAuthor(func(in *input, pr *pull, pass *lint.Pass) {
		for _, note := range pr.notes {
			for _, c := range claims.InNote(note.Text, in.Building, in.isGate) {
				gate := in.after[c.Gate]
				now, exists := gate.Current()
				if !exists || fits(c, gate) {
					continue
				}
				f := pr.finding("the note says that %s is %s, but the code has it %s; correct the note, or the gate", c.Gate, c, now.State())
				if wasOvertaken(in, pr.Number, c) {
					f = pr.finding("the note says that %s is %s, but by the release it is %s; edit the note", c.Gate, c, now.State())
					f.Severity = lint.Warning
				}
				pass.Report(in.atGate(c.Gate, f))
			}
		}
	}),
}

// fits reports whether a claim is true of a gate now, or will be once its last entry takes effect.
func fits(c claims.Claim, gate featuregates.Gate) bool {
	// Many projects deprecate a gate in its comment, and leave its stage as it was.
	if c.Stage == featuregates.Deprecated && strings.Contains(strings.ToLower(gate.Description), "deprecat") {
		return true
	}
	now, _ := gate.Current()
	return c.Holds(now) || c.Holds(gate.Specs[len(gate.Specs)-1])
}

// wasOvertaken reports whether a claim may have been true when its pull request merged.
func wasOvertaken(in *input, number int, c claims.Claim) bool {
	if in.Single {
		return false
	}
	if state, known := stateAfter(in, number, c.Gate); known {
		return c.Holds(state)
	}
	// The gate is new. With no record of steps, any state may have been its first.
	return in.Steps == nil && len(in.Before.Gates) > 0
}

// stateAfter returns a gate's state once a pull request had merged.
func stateAfter(in *input, number int, gate string) (state featuregates.Spec, known bool) {
	state, known = in.before[gate].Current()
	for _, pr := range in.Pulls {
		for _, step := range in.Steps[pr.Number] {
			if step.Gate == gate && step.To != nil {
				state, known = *step.To, true
			}
		}
		if pr.Number == number {
			break
		}
	}
	return state, known
}
