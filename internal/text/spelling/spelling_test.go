package spelling_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/text/spelling"
)

func TestLongerWordsMayHaveMoreSlips(t *testing.T) {
	gates := []string{"Swap", "Resize", "WidgetCaches"}
	for word, want := range map[string]string{
		"swap":          "Swap",
		"Swab":          "",
		"Resise":        "Resize",
		"Rasise":        "",
		"WidgitCachis":  "WidgetCaches",
		"WedgitCachis":  "",
		"WidgetCachess": "WidgetCaches",
	} {
		if got, _ := spelling.Meant(word, gates); got != want {
			t.Errorf("%s is taken for %q, want %q", word, got, want)
		}
	}
}
