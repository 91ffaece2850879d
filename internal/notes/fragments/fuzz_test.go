package fragments_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/notes/fragments"
)

// In each layout, a file gives notes or a fault on one of its lines, and is never passed over.
func FuzzFragment(f *testing.F) {
	f.Add([]byte("change_type: bug_fix\ncomponent: cache\nnote: A.\nissues: [7]\nsubtext: |\n  More.\nchange_logs: [api]\n"))
	f.Add([]byte("kind: Added\nbody: A.\n"))
	f.Add([]byte("```release-note:bug\nA.\n```\n"))
	layouts := fragments.In(fstest.MapFS{}, config.Default())
	f.Fuzz(func(t *testing.T, text []byte) {
		lines := bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) + 2 // YAML blames the line after the last
		for _, name := range []string{".chloggen/a.yaml", ".changes/unreleased/a.yaml", ".changelog/7.txt", "changelogs/unreleased/7-dev-a"} {
			found := layouts.Between(fstest.MapFS{}, fstest.MapFS{name: {Data: text}})
			if len(found) == 0 {
				t.Errorf("%s gives neither a note nor a fault", name)
			}
			for _, fragment := range found {
				if fragment.Fault != "" && (fragment.Line < 1 || fragment.Line > lines && isASCII(text)) {
					t.Errorf("%s has a fault outside the file: %+v", name, fragment)
				}
			}
		}
	})
}

// isASCII rules out the other characters at which YAML starts a line.
func isASCII(text []byte) bool {
	return !bytes.ContainsFunc(text, func(r rune) bool { return r > 127 })
}
