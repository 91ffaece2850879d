package gaterules

import (
	"cmp"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var unknownMarker = rule{
	Rule: lint.Rule{
		Name: "unknown-marker", Severity: lint.Warning,
		Summary: "An API marker names no gate.",
		Doc:     "The markers are `+featureGate=A,B`, `+k8s:ifEnabled(A)` and `+k8s:ifDisabled(A)`. Kubernetes' own gates are accepted, since projects copy its types.",
	},
	run: func(p *pass) {
		code := p.code()
		if code == nil {
			return
		}
		names := p.tree.Registry().Names()
		for _, marker := range code.Markers {
			if _, known := p.gates.find(marker.Gate); !known && !p.tree.Unreadable(featuregates.Gate{Name: marker.Gate}) && !p.Foreign(marker.Gate) {
				p.reportf(marker.Gate, marker.Span, "the marker names %s, which is not a gate%s", marker.Gate, cmp.Or(spelling.Hint(marker.Gate, names), "; correct it, or remove it"))
			}
		}
	},
}
