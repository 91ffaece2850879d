package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var alphaOn = rule{
	Rule: lint.Rule{
		Name:     "alpha-on",
		Severity: lint.Error,
		Summary:  "A gate is alpha and on by default.",
		Doc: "Users must choose an alpha feature. Only the newest entry is judged, since earlier ones are history. " +
			"It is only a warning for an unversioned gate, and where another released gate is so too, since such projects often do it on purpose.",
	},
	run: func(in *input, pass *lint.Pass) {
		all := alphaAndOn(in.policed)
		for _, d := range all {
			_, at := newest(d)
			f := finding(d.Name, at, "%s is alpha and on by default; turn it off, or make it beta", d.Name)
			isPrecedent := func(other decl.Declaration) bool { return other.Name != d.Name && in.wasReleasedSo(other) }
			if !d.Versioned() || slices.ContainsFunc(all, isPrecedent) {
				f.Severity = lint.Warning
			}
			pass.Report(f)
		}
	},
}

// wasReleasedSo reports whether users have had a gate's newest entry. Where no version tells, the base does.
func (in *input) wasReleasedSo(d decl.Declaration) bool {
	spec, _ := newest(d)
	if d.Versioned() && !in.Building.IsZero() {
		return in.isReleased(spec.Version)
	}
	before, _ := in.baseGates.find(d.Name)
	return slices.Contains(before.Specs, spec)
}

func alphaAndOn(gates gateList) gateList {
	return slices.DeleteFunc(slices.Clone(gates), func(d decl.Declaration) bool {
		spec, _ := newest(d)
		return spec.Stage != featuregates.Alpha || !spec.Default
	})
}
