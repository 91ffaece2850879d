package lint

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The hashes are those that upload-sarif gives for these texts.
func TestLineHashesAreThoseOfUploadSARIF(t *testing.T) {
	for text, want := range map[string][]string{
		"":                   {"c129715d7a2bc9a3:1"},
		"a\nb\nc\nd":         {"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"},
		"\ta\r\n b\rc \n  d": {"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"},
	} {
		if got := lineHashes(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	repeated := lineHashes(strings.Repeat("the same line\n", 20))
	if first, _ := strings.CutSuffix(repeated[0], ":1"); repeated[2] != first+":3" {
		t.Errorf("lines that are alike are not counted: %q", repeated)
	}
}

func TestSARIFHasTheLinesOfTheMerge(t *testing.T) {
	findings := []Finding{{Rule: "r", File: "a.go", Line: 1, MergedLine: 3}}
	AddSourceLines(findings, func(string) []byte { return []byte("a\nb\nc\nd") })
	text, err := SARIF(findings, []Rule{{Name: "r"}}, "v1")
	var log sarifLog
	if err != nil || json.Unmarshal(text, &log) != nil {
		t.Fatal(err)
	}
	result := log.Runs[0].Results[0]
	if result.Locations[0].Physical.Region.StartLine != 3 || result.Fingerprints.Line != "180aee12dab6264:1" {
		t.Errorf("got %+v", result)
	}
}

func TestNoLineIsTakenForAnErrorOfTheCompiler(t *testing.T) {
	matcher := regexp.MustCompile(`^\s*.+\.go:(\d+:\d+:)? `)
	warning := Finding{Rule: "r", Severity: Warning, File: "a.go", Line: 7, Column: 2, Message: "see b.go: it differs", Detail: "c.go:1:2: text"}
	log := Annotations(slices.Repeat([]Finding{warning}, maxAnnotations+1))
	for line := range strings.Lines(log) {
		if !strings.HasPrefix(line, "::") && matcher.MatchString(line) {
			t.Errorf("setup-go would make an error of %q", line)
		}
	}
	if !strings.Contains(log, "\na.go:7:2 - warning: see b.go - it differs") {
		t.Errorf("the last finding is lost:\n%s", log)
	}
}
