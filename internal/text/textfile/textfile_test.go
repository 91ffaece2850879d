package textfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadAllStopsAtTheLimit(t *testing.T) {
	if _, err := ReadAll("big.yaml", endless{}); err == nil || !strings.Contains(err.Error(), "big.yaml is over the limit") {
		t.Errorf("got %v", err)
	}
}

func TestWriteReplacesTheFileAndKeepsItsLinkAndMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs links and modes")
	}
	dir := t.TempDir()
	file, link, old := filepath.Join(dir, "file"), filepath.Join(dir, "link"), filepath.Join(dir, "old")
	for _, err := range []error{os.WriteFile(file, []byte("old"), 0o700), os.Link(file, old), os.Symlink("file", link), Write(link, []byte("new"))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	// The second name still has the old bytes, so no write ever touched them.
	before, _ := os.ReadFile(old)
	after, _ := os.ReadFile(file)
	info, _ := os.Stat(file)
	if target, _ := os.Readlink(link); string(before) != "old" || string(after) != "new" || info.Mode().Perm() != 0o700 || target != "file" {
		t.Errorf("got %q, %q, %v and a link to %q", before, after, info.Mode(), target)
	}
}
