package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
)

var historyRewritten = rule{
	Rule: lint.Rule{
		Name: "history-rewritten", Severity: lint.Error,
		Summary: "An entry for a released version was changed or deleted.",
		Doc:     "It needs `--base`. Emulating a release reads its entry, so that entry is fixed once the release is out. Entries for the version in development are free to change.",
	},
	againstBase: true,
	run: func(p *pass) {
		for _, before := range p.baseGates.own() {
			d, kept := p.gates.find(before.Name)
			if !kept || !before.Versioned() || !p.needsVersion() {
				continue
			}
			for i, old := range before.Specs {
				if !p.isReleased(old.Version) || slices.Contains(d.Specs, old) || isRedundant(before.Specs, i) {
					continue
				}
				const advice = "restore it, and add an entry for %s"
				if j := slices.IndexFunc(d.Specs, func(s featuregates.Spec) bool { return sameSlot(s, old) }); j >= 0 {
					p.reportf(d.Name, d.Entries[j].Span, "%s was released as %q, and now says %q; "+advice, d.Name, entry(old), d.Specs[j].State(), p.Building)
				} else {
					p.reportf(d.Name, d.Key, "%s was released as %q, and that entry is gone; "+advice, d.Name, entry(old), p.Building)
				}
			}
		}
	},
}

func (p *pass) isReleased(v featuregates.Version) bool {
	return v.Before(p.Building) && !p.Released.Before(v)
}

func sameSlot(a, b featuregates.Spec) bool {
	return a.Version == b.Version && a.MinCompatibilityVersion == b.MinCompatibilityVersion
}
