package gaterules

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var earlyRemoval = rule{
	Rule: lint.Rule{
		Name: "early-removal", Severity: lint.Error,
		Summary: "A gate was removed while users could still depend on it.",
		Doc: "It needs `--base`. An alpha gate may go at any time, and so may one that was never released. Any other must first be locked for the removal window, " +
			"unless its comment at the base gave a \"remove in\" version. To waive it, leave `// gatelog:ignore early-removal GATE reason` in the file that held the gate.",
	},
	againstBase: true,
	run: func(p *pass) {
		for _, old := range p.baseGates.own() {
			if _, kept := p.gates.find(old.Name); kept || p.tree.Unreadable(old.Gate) {
				continue
			}
			fault := p.removalFault(old)
			if fault == "" {
				continue
			}
			before, _ := p.base.Source(old.File) // a finding stands without its line
			if p.waives(old.Comment) || p.hasTombstone(old, before) || isGo(old.File) && p.declaredElsewhere(&p.tree, old) {
				continue
			}
			p.add(old.Key, lint.Finding{Gate: old.Name, Source: lint.SourceLine(before, old.Line), Message: old.Name + " was removed, but " + fault})
		}
	},
}

func (p *pass) removalFault(old decl.Declaration) string {
	spec, _ := last(old)
	neverReleased := old.Versioned() && !p.Building.IsZero() && !p.isReleased(old.Specs[0].Version)
	if !old.Versioned() && spec.Stage != featuregates.Alpha {
		released, known := p.stateAt(old.Name, p.Released)
		neverReleased = known && released.Stage == ""
	}
	switch due, why := p.removableFrom(old); {
	case spec.Stage == featuregates.Alpha || neverReleased:
	case !due.IsZero():
		if p.needsVersion() && p.Building.Before(due) {
			return why + "; keep it until then"
		}
	case !spec.Locked || spec.Stage == featuregates.Beta:
		return fmt.Sprintf("it was %s, and a program that is given it will no longer start; make it GA or deprecated and lock it first", spec.State())
	case p.needsVersion(): // it is unversioned, so only the releases can date its lock
		start := p.Building.AddMinor(-int(p.Config.Gates.RemovalWindow))
		if then, known := p.stateAt(old.Name, start); known && !then.Locked {
			return fmt.Sprintf("it was not yet locked in %s, so its removal window has not ended; keep it until then", start)
		}
	}
	return ""
}

// hasTombstone looks for a waiver that names the gate, or that is new and names no gate.
func (p *pass) hasTombstone(old decl.Declaration, before []byte) bool {
	for line := range strings.Lines(string(p.text(old.File))) {
		text := strings.TrimSpace(line)
		words := strings.Fields(strings.ReplaceAll(text, ":", " "))
		namesAGate := slices.ContainsFunc(words, func(word string) bool { _, ok := p.baseGates.find(word); return ok })
		if (slices.Contains(words, old.Name) || !namesAGate && !bytes.Contains(before, []byte(text))) && p.waives(decl.Comment{{Text: text}}) {
			return true
		}
	}
	return false
}
