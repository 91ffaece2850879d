package gaterules

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/lint"
)

var wrongVersion = rule{
	Rule: lint.Rule{
		Name: "wrong-version", Severity: lint.Error,
		Summary: "A new entry does not carry the version in development.",
		Doc:     "It needs `--base`. A `1.0` entry for the time before a gate existed is fine, and so is a gate that was moved or renamed with its history.",
	},
	againstBase: true,
	run: func(p *pass) {
		for _, d := range p.gates.own() {
			before, existed := p.baseGates.find(d.Name)
			if !d.Versioned() || existed && !before.Versioned() {
				continue // entries that are given their versions in hindsight
			}
			for i, spec := range d.Specs {
				isNew := !slices.ContainsFunc(before.Specs, func(s featuregates.Spec) bool { return sameSlot(s, spec) })
				if !isNew || spec.Version.IsZero() || !p.needsVersion() || i == 0 && spec.Version.Minor() == 0 && spec.Version.Major() <= max(1, p.Building.Major()) {
					continue
				}
				if (p.isReleased(spec.Version) || p.Building.Before(spec.Version)) && (existed || !p.movedIn(d)) {
					p.reportf(d.Name, d.Entries[i].Span, "the new entry of %s is for %s, but the version in development is %s; use that", d.Name, spec.Version, p.Building)
				}
			}
		}
	},
}

func (p *pass) movedIn(d decl.Declaration) bool {
	renamed := slices.ContainsFunc(p.baseGates, func(old decl.Declaration) bool {
		_, kept := p.gates.find(old.Name)
		return !kept && slices.Equal(old.Specs, d.Specs)
	})
	return renamed || p.base.Unreadable(d.Gate) || p.declaredElsewhere(p.base, d) || len(d.Specs) > 1 && p.Foreign(d.Name)
}

// declaredElsewhere looks past --path and --registry, at all the Go source of a tree.
func (p *pass) declaredElsewhere(tree *Tree, d decl.Declaration) bool {
	if tree.Files == nil {
		return false
	}
	if p.wholeTrees[tree] == nil {
		set, err := gosource.Read(tree.Files, nil)
		p.wholeTrees[tree], p.err = &set, cmp.Or(p.err, err)
	}
	_, found := p.wholeTrees[tree].Registry().Lookup(d.Name)
	return found
}
