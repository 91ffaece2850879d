package stencil

import (
	"strings"
	"testing"
	"text/template"
	"time"
)

func TestALineOfOneReleaseServesAnother(t *testing.T) {
	old := Release{Name: "v1.2.0", Previous: "v1.2.0-rc.1"}
	next := Release{Name: "v1.3.0", Previous: "v1.2.1", Date: time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)}
	for line, want := range map[string]string{
		"[1.2.0] - 2025-12-31":                        "[1.3.0] - 2026-03-04",
		"v1.2.0 (Oct 27, 2025), since v1.2.0-rc.1":    "v1.3.0 (Mar 4, 2026), since v1.2.1",
		"https://example.com/compare/v1.1.9...v1.2.0": "https://example.com/compare/v1.2.1...v1.3.0",
		"docs/v1.2/upgrade-to-1.2/, 27 October 2025":  "docs/v1.3/upgrade-to-1.3/, 4 March 2026",
		"Go 1.22, v11.2.0, 1.2.01, 0.1.2 and 1.2.0.4": "Go 1.22, v11.2.0, 1.2.01, 0.1.2 and 1.2.0.4",
		"Build 12, 2025 and 2025-13-45":               "Build 12, 2025 and 2025-13-45",
	} {
		if got := next.Fill(old.CutOut(line)); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{"{{.Secret}}", "a{", "{{{", "}} {{- x", "{" + Open + "end" + Close, Open[:1] + Open + Open[1:] + ".Secret" + Close[:1] + Close + Close[1:]} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := Of(text)
		parsed, err := template.New("").Parse((s + Hole(`"|"`) + s).Template())
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := parsed.Execute(&out, nil); err != nil || out.String() != string(s+"|"+s) {
			t.Fatalf("%q gives %q, %v", text, out.String(), err)
		}
	})
}
