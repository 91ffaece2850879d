package decl

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/featuregates"
)

var removals = map[string]string{
	"remove in 1.36":                               "1.36",
	"GA in 1.33; remove in v1.36.":                 "1.36",
	"TODO: Delete in v3.7":                         "3.7",
	"it will be removed in the v1.15 release":      "1.15",
	"planned to be removed\nin 0.21":               "0.21",
	"remove completely in 1.39":                    "1.39",
	"locked in 1.35 and then removed (1.38)":       "1.38",
	"remove after 1.35":                            "1.36",
	"Removes the widgets that 1.30 introduced":     "",
	"Stops serving an API that was removed in 1.2": "",
	"Do not remove in 1.4":                         "",
	"remove after Batching is GA":                  "",
}

func comment(text string) Comment {
	var c Comment
	for i, line := range strings.Split(text, "\n") {
		c = append(c, Line{Text: strings.TrimSpace(line)})
		c[i].Start.Line = i + 1
	}
	return c
}

func TestRemoveIn(t *testing.T) {
	for text, want := range removals {
		if got := comment(text).RemoveIn(); got.String() != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzComment(f *testing.F) {
	for text := range removals {
		f.Add(text + "\nowner: @dev-a\nkep: kep.k8s.io/1\nalpha: v1.2\ngatelog:ignore a,b why")
	}
	f.Fuzz(func(t *testing.T, text string) {
		var gate featuregates.Gate
		c := comment(text)
		c.Describe(&gate)
		c.RemoveIn()
		c.Waivers()
		for _, fact := range append(gate.Owners, gate.Links...) {
			if fact == "" || !strings.Contains(text, strings.TrimPrefix(fact, "https://")) {
				t.Errorf("%q is not in the comment", fact)
			}
		}
	})
}
