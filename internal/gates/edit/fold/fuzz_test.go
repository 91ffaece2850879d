package fold_test

import (
	"bytes"
	"go/format"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/gates/edit/fold"
)

// FuzzFold checks that any function that parses is refused, or folded into one that parses and has no marks left.
func FuzzFold(f *testing.F) {
	f.Add("on := ASK && a\nif !ASK {\nreturn\n} else if on {\n// Why.\nuse(on)\n}", true)
	f.Add("outer:\nfor ASK {\nswitch {\ncase ASK, b:\nbreak outer\ndefault:\nn, _ := f()\n}\n}", false)
	gate := cacheIn(f, nil)
	f.Fuzz(func(t *testing.T, body string, on bool) {
		const mark = "ǂ"
		text, err := format.Source([]byte("package app\n\nimport \"example.com/widgets/features\"\n\nfunc f() {\n" +
			strings.ReplaceAll(body, "ASK", "features.Enabled(features.Cache)") + "\n}\n"))
		if err != nil || strings.Contains(body, mark) {
			return
		}
		result, err := fold.Fold(fold.File{Name: "app/app.go", Text: text, Saved: text}, withValue(gate, on))
		if err != nil {
			return
		}
		if _, err := format.Source(result.Text); err != nil || bytes.Contains(result.Text, []byte(mark)) {
			t.Errorf("%v in\n%s\nfrom\n%s", err, result.Text, text)
		}
	})
}
