package gaterules

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/internal/lint"
)

var conflictingSpecs = rule{
	Rule: lint.Rule{
		Name:     "conflicting-specs",
		Severity: lint.Error,
		Summary:  "One name is declared twice, differently.",
		Doc:      "A program that registers both panics, and two programs that register one each disagree. Listing a gate again with the same entries is fine. For a gate that a pattern reads it is a warning, since only one of the two is listed.",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.declarations {
			first, _ := in.gates.find(d.Name)
			platform, other := platformFile.FindString(d.File), platformFile.FindString(first.File)
			neverTogether := platform != other && platform != "" && other != ""
			if neverTogether || slices.Equal(d.Specs, first.Specs) {
				continue
			}
			f := finding(d.Name, d.Key, "%s is declared again with other entries; make the two the same", d.Name)
			f.Detail = fmt.Sprintf("The other is at %s:%d.", first.File, first.Line)
			if !d.FollowsKubernetes() || !first.FollowsKubernetes() {
				f.Severity = lint.Warning
			}
			pass.Report(f)
		}
	},
}

var platformFile = regexp.MustCompile(`_(?:linux|windows|darwin|freebsd|unix|others?|unsupported)\.go$`)
