package changelog_test

import (
	"testing"

	"github.com/gatelog/gatelog/changelog"
)

// Whatever a go.mod and a go.work say, they have not changed from themselves.
func FuzzModules(f *testing.F) {
	f.Add([]byte("module m\ngo 1.26\nrequire example.org/x v1.1.0\nreplace example.org/x v1.1.0 => example.org/y v1.2.0\n"),
		[]byte("use (\n\t.\n)\nreplace example.org/x => ../x\n"))
	f.Fuzz(func(t *testing.T, gomod, gowork []byte) {
		files := changelog.ModuleFiles{GoMod: gomod, GoWork: gowork}
		options := changelog.DependencyOptions{Links: true, GoVersion: true}
		same, err := changelog.DiffModules(files, files, options)
		if err != nil {
			return
		}
		if len(same.Added)+len(same.Changed)+len(same.Removed) > 0 {
			t.Errorf("got %+v", same)
		}
		if first, err := changelog.DiffModules(changelog.ModuleFiles{}, files, options); err != nil || len(first.Removed) > 0 {
			t.Errorf("from nothing: got %+v, %v", first, err)
		}
	})
}
