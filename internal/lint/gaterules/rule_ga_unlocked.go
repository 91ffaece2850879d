package gaterules

import (
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
)

var gaUnlocked = rule{
	Rule: lint.Rule{
		Name: "ga-unlocked", Severity: lint.Warning,
		Summary: "A gate is GA and can still be switched.",
		Doc:     "The removal window starts at the lock. A gate may stay unlocked for the first release in which it is on by default, so that users have a way back.",
	},
	run: func(p *pass) {
		for _, d := range p.gates.own() {
			spec, at := last(d)
			if spec.Stage != featuregates.GA || spec.Locked {
				continue
			}
			newlyOn := false
			if spec.Default && d.Versioned() {
				turnedOn := since(d, func(s featuregates.Spec) bool { return s.Default })
				newlyOn = turnedOn == spec.Version && (!p.needsVersion() || !turnedOn.Before(p.Building))
			} else if was, known := p.stateAt(d.Name, p.Building.AddMinor(-1)); spec.Default && known {
				newlyOn = !was.Default
			} else if spec.Default && p.base != nil {
				before, _ := p.baseGates.find(d.Name)
				was, _ := before.Current()
				newlyOn = !was.Default
			}
			if !newlyOn {
				p.reportf(d.Name, at, "%s is GA but not locked; lock it to its default", d.Name)
			}
		}
	},
}
