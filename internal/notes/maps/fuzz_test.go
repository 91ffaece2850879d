package maps_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/notes/maps"
)

// A map is refused by its name, or knows where it stands.
func FuzzMap(f *testing.F) {
	f.Add([]byte("pr: 42\nreleasenote:\n  text: A.\n  kinds: [bug]\n  merge: [47]\n---\ncommit: 0a1b2c3\nreleasenote: {entries: [{text: B., scope: api}]}\n"))
	f.Add([]byte("pr: 1\ndatafields:\n  cve: {id: CVE-0000-0000, title: A, description: B, rating: Low, score: 2.0}\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		found, _, err := maps.Parse("own.yaml", text)
		if err != nil && !strings.Contains(err.Error(), "own.yaml") {
			t.Errorf("the error names no file: %v", err)
		}
		for _, m := range found {
			if m.File != "own.yaml" || m.Line < 1 {
				t.Errorf("read %+v", m)
			}
		}
	})
}
