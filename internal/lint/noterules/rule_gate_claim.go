package noterules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/english"
)

var gateClaim = rule{
	Rule: lint.Rule{
		Name: "gate-claim", Severity: lint.Error,
		Summary: "A note gives a gate a stage or a default that the code contradicts.",
		Doc: "\"From alpha to beta\" claims beta. A sentence that is negated, is about another release or speaks of several gates in turn is not judged. " +
			"Over a release, a note that was true until a later pull request overtook it is a warning.",
	},
	each: func(p *pass, pr *pull) {
		isGate := func(name string) bool { _, ok := p.After.Lookup(name); return ok }
		for _, note := range pr.notes {
			for _, c := range claims(note.Text, p.Building, isGate) {
				gate, _ := p.After.Lookup(c.gate)
				now, exists := gate.Current()
				// Many projects deprecate a gate in its comment, and leave its stage as it was.
				deprecatedInWords := c.stage == featuregates.Deprecated && strings.Contains(strings.ToLower(gate.Description), "deprecat")
				if !exists || deprecatedInWords || c.holds(now) || c.holds(gate.Specs[len(gate.Specs)-1]) {
					continue
				}
				f := lint.Finding{Gate: c.gate, Message: fmt.Sprintf("the note says that %s is %s, but the code has it %s; correct the note, or the gate", c.gate, c, now.State())}
				if p.wasOvertaken(pr.Number, c) {
					f.Severity = lint.Warning
					f.Message = fmt.Sprintf("the note says that %s is %s, but by the release it is %s; edit the note", c.gate, c, now.State())
				}
				p.addAtGate(pr.Number, f)
			}
		}
	},
}

func (c claim) holds(spec featuregates.Spec) bool {
	return (c.stage == "" || c.stage == spec.Stage) && (c.on == nil || *c.on == spec.Default)
}

func (c claim) String() string {
	var parts []string
	if c.stage != "" {
		parts = append(parts, string(c.stage))
	}
	if c.on != nil {
		parts = append(parts, english.OnOff(*c.on)+" by default")
	}
	return strings.Join(parts, ", ")
}

// wasOvertaken reports whether a claim may have been true when its pull request merged.
func (p *pass) wasOvertaken(number int, c claim) bool {
	if p.Single {
		return false
	}
	leftBy := func(pr int) (featuregates.Spec, bool) {
		for _, step := range slices.Backward(p.Steps[pr]) {
			if step.Gate == c.gate && step.To != nil {
				return *step.To, true
			}
		}
		return featuregates.Spec{}, false
	}
	before, _ := p.Before.Lookup(c.gate)
	state, known := before.Current()
	for _, pr := range p.Pulls { // in the order of their merges
		if left, ok := leftBy(pr.Number); ok {
			state, known = left, true
		}
		if pr.Number == number {
			break
		}
	}
	// With no history of steps, a new gate's earlier states in this release are unknown.
	return known && c.holds(state) || !known && p.Steps == nil && len(p.Before.Gates) > 0
}
