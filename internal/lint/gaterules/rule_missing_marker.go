package gaterules

import (
	"regexp"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/english"
)

var missingMarker = rule{
	Rule: lint.Rule{
		Name:     "missing-marker",
		Severity: lint.Warning,
		Summary:  "An API field's comment ties it to a gate, and it has no marker.",
		Doc:      "It runs only in a project that uses markers, on fields with a `json` tag.",
	},
	needs: needCode,
	run: func(in *input, pass *lint.Pass) {
		if in.Code == nil {
			pass.Abstain()
			return
		}
		if len(in.Code.Markers) == 0 {
			return
		}
		for _, field := range in.Code.Fields {
			if gate := tiedGate(field.Comment, in.gates); gate != "" {
				pass.Report(finding(gate, field.Span, "the comment on %s ties it to %s, but it has no marker; add \"// +featureGate=%[2]s\"", field.Name, gate))
			}
		}
	},
}

// tiedGate returns the first gate that a comment calls one, or "". A type or a field may have a gate's name too.
func tiedGate(comment string, gates gateList) string {
	for _, word := range english.Words(comment) {
		if !gates.has(word) {
			continue
		}
		nameFirst := `\b` + word + `\W+(?:\w+\W+)?(?:feature|gate)`
		nameLast := `(?:gate|flag|gated (?:by|on|behind)(?: the)?)\W+` + word + `\b`
		if regexp.MustCompile(`(?i)` + nameFirst + `|` + nameLast).MatchString(comment) {
			return word
		}
	}
	return ""
}
