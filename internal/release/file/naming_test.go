package file

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/release/merge"
)

func TestChooseFollowsTheFolder(t *testing.T) {
	for files, want := range map[string]string{
		"":                                     "CHANGELOG-1.2.md",
		"README.md":                            "CHANGELOG-1.2.md",
		"CHANGELOG-1.1.md v1.0.0.md v1.0.1.md": "CHANGELOG-1.2.md",
		"v1.1.0.md v1.1.0-rc.1.md README.md":   "v1.2.3.md",
		"notes-1.0.md notes-1.1.md v1.0.0.md":  "notes-1.2.md",
		"notes-1.0.md notes-1.1.md v1.2.3.md":  "v1.2.3.md",
	} {
		dir := t.TempDir()
		for name := range strings.FieldsSeq(files) {
			if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got := Choose(dir, "v1.2.3"); got != filepath.Join(dir, want) {
			t.Errorf("among %q: got %s, want %s", files, got, want)
		}
	}
	if got := Choose("NEWS.md", "v1.2.3"); got != "NEWS.md" {
		t.Errorf("a file became %s", got)
	}
}

func TestANewFileHasATableOfContentsLikeItsSiblings(t *testing.T) {
	for sibling, want := range map[string]bool{"CHANGELOG-1.1.md": true, "OTHER-1.1.md": false, "README.md": false} {
		r := sample()
		r.Path = filepath.Join(t.TempDir(), "CHANGELOG-1.2.md")
		if err := os.WriteFile(filepath.Join(filepath.Dir(r.Path), sibling), []byte(beginTOC), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := insert(t, "", r, merge.Keep); strings.HasPrefix(string(got), beginTOC+"\n\n- [v1.2.0]") != want {
			t.Errorf("beside %s:\n%s", sibling, got)
		}
	}
}
