// Package golden compares generated files with the committed ones.
package golden

import (
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Update is the flag -update, which rewrites what would be compared.
var Update = flag.Bool("update", false, "rewrite golden files")

// Check fails unless the file at path holds want.
func Check(t *testing.T, path, want string) {
	t.Helper()
	if *Update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if diff := cmp.Diff(string(got), want); err != nil || diff != "" {
		t.Errorf("%s is stale; run `make golden` (%v)\n%s", path, err, diff)
	}
}
