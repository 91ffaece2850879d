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
		Doc:      "Users must choose an alpha feature. Only the newest entry is judged, since earlier ones are history. With `--base` it is only a warning if the base already has three alpha gates that are on, since that shows the project's own custom.",
	},
	run: func(in *input, pass *lint.Pass) {
		const custom = 3
		isCustom := len(alphaAndOn(in.baseGates.own().policed())) >= custom
		for _, d := range alphaAndOn(in.policed) {
			_, at := newest(d)
			f := finding(d.Name, at, "%s is alpha and on by default; turn it off, or make it beta", d.Name)
			if isCustom {
				f.Severity = lint.Warning
			}
			pass.Report(f)
		}
	},
}

func alphaAndOn(gates gateList) gateList {
	return slices.DeleteFunc(slices.Clone(gates), func(d decl.Declaration) bool {
		spec, _ := newest(d)
		return spec.Stage != featuregates.Alpha || !spec.Default
	})
}
