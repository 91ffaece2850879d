package gaterules

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/lint"
)

var missingMarker = rule{
	Rule: lint.Rule{
		Name: "missing-marker", Severity: lint.Warning,
		Summary: "An API field's comment ties it to a gate, and it has no marker.",
		Doc:     "It runs only in a project that uses markers, on fields with a `json` tag.",
	},
	run: func(p *pass) {
		code := p.code()
		if code == nil || len(code.Markers) == 0 {
			return
		}
		for _, field := range code.Fields {
			for _, word := range strings.FieldsFunc(field.Comment, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
				if _, known := p.gates.find(word); known && tiesToGate(field.Comment, word) {
					p.reportf(word, field.Span, "the comment on %s ties it to %s, but it has no marker; add \"// +featureGate=%[2]s\"", field.Name, word)
					break
				}
			}
		}
	},
}

// tiesToGate tells "the X feature gate" from a type or a field that is also called X.
func tiesToGate(comment, name string) bool {
	return regexp.MustCompile(`(?i)\b` + name + `\W+(?:\w+\W+)?(?:feature|gate)|(?:gate|flag|gated (?:by|on|behind)(?: the)?)\W+` + name + `\b`).MatchString(comment)
}
