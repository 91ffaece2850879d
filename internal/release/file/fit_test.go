package file

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
)

func TestFitCutsBetweenEntries(t *testing.T) {
	long := changelog.Release{Version: "v1.2.0", CVEs: []changelog.CVE{{ID: "CVE-1"}}}
	for pr := 1; pr <= 200; pr++ {
		long.Notes = append(long.Notes, changelog.Note{PR: pr, Text: fmt.Sprintf("Change %d.", pr), Kind: []string{"cleanup", "feature"}[pr%2], ActionRequired: pr == 200})
	}
	conventions := changelog.DefaultConventions()
	markdown := func(r changelog.Release) ([]byte, error) {
		return render.Markdown(r, render.Options{Conventions: conventions})
	}
	text, err := Fit(long, conventions, 3000, "https://example.com/full", markdown)
	for _, want := range []string{"CVE-1", "Change 200. (#200)", "Change 199. (#199)", ")\n\n---\n", "(https://example.com/full)"} {
		if err != nil || len(text) > 3000 || len(text) < 2900 || !strings.Contains(string(text), want) {
			t.Fatalf("no %q in %d bytes: %v\n%s", want, len(text), err, text)
		}
	}
	if _, err := Fit(long, conventions, 100, "", markdown); err == nil {
		t.Error("urgent notes were cut")
	}
}
