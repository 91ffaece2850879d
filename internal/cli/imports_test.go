package cli

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// Data flows one way, and only a few packages touch the outside world.
func TestImportDirections(t *testing.T) {
	const testSupport = `internal/testutil/.*`
	rules := []struct{ imported, mayImport string }{
		{`net/http|github.com/google/go-github/.*`, `internal/github|` + testSupport},
		{`os/exec`, `internal/git|internal/cli|` + testSupport}, // cli starts the editor
		{`github.com/spf13/cobra|internal/github`, `internal/cli`},
		{`internal/cli`, `cmd/gatelog`},
		{`internal/git`, `internal/(cli|collect|release/compat|versions)|` + testSupport},
		{`internal/collect`, `internal/(cli|scaffold)`},
		{`internal/lint.*`, `internal/(cli|lint.*|upgrade)`},
		{`changelog.*`, `changelog/render|internal/(cli|collect|release/.*|config|github|notes/.*|pulls/.*|lint/noterules)|` + testSupport},
		{`internal/versions`, `internal/(cli|collect|release/compat)`},
		{testSupport + `|testing`, testSupport},
	}
	matches := func(pattern, text string) bool { return regexp.MustCompile(`^(?:` + pattern + `)$`).MatchString(text) }
	err := fs.WalkDir(os.DirFS(projectRoot), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			if entry.IsDir() && (name == "bin" || name == ".git") {
				return fs.SkipDir
			}
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(projectRoot, name), nil, parser.ImportsOnly)
		for _, spec := range file.Imports {
			imported := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/gatelog/gatelog/")
			for _, rule := range rules {
				if matches(rule.imported, imported) && !matches(rule.mayImport, path.Dir(name)) {
					t.Errorf("%s must not import %s", name, imported)
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
