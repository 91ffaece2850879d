package gaterules

import (
	"cmp"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var unknownMarker = rule{
	Rule: lint.Rule{
		Name:     "unknown-marker",
		Severity: lint.Warning,
		Summary:  "An API marker names no gate.",
		Doc:      "The markers are `+featureGate=A,B`, `+k8s:ifEnabled(A)` and `+k8s:ifDisabled(A)`. Kubernetes' own gates are accepted, since projects copy its types.",
	},
	needs: needCode,
	run: func(in *input, pass *lint.Pass) {
		if in.Code == nil {
			pass.Abstain()
			return
		}
		var names []string
		for _, d := range in.gates {
			names = append(names, d.Name)
		}
		for _, marker := range in.Code.Markers {
			if in.gates.has(marker.Gate) || in.Head.Unreadable(featuregates.Gate{Name: marker.Gate}) || in.Foreign(marker.Gate) {
				continue
			}
			advice := cmp.Or(spelling.Hint(marker.Gate, names), "; correct it, or remove it")
			pass.Report(finding(marker.Gate, marker.Span, "the marker names %s, which is not a gate%s", marker.Gate, advice))
		}
	},
}
