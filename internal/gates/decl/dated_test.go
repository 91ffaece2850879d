package decl

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/featuregates"
)

func TestStageLinesDateAGate(t *testing.T) {
	for lines, want := range map[string]string{
		"alpha: v1.1.0|beta: v1.3":          "1.1 Alpha, off by default; 1.3 Beta, on by default",
		"beta: v1.3|alpha: v1.1":            "1.1 Alpha, off by default; 1.3 Beta, on by default",
		"alpha: v1.3|beta: v1.3":            "1.3 Beta, on by default",
		"alpha: v1.1|beta: v1.3|GA: v1.9":   "1.1 Alpha, off by default; 1.3 Beta, on by default",
		"alpha: v1.1":                       " Beta, on by default",
		"beta: v1.1|alpha: v1.2|beta: v1.3": "1.1 Beta, on by default; 1.2 Alpha, off by default; 1.3 Beta, on by default",
		"It was in beta for long|beta: TBD": " Beta, on by default",
	} {
		d := Declaration{Gate: featuregates.Gate{Specs: []featuregates.Spec{{Stage: featuregates.Beta, Default: true}}}}
		for line := range strings.SplitSeq(lines, "|") {
			d.Comment = append(d.Comment, Line{Text: line})
		}
		var got []string
		for _, spec := range d.Dated() {
			got = append(got, spec.Version.String()+" "+spec.State())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q", lines, got)
		}
	}
}
