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

const (
	testSupport = `internal/testutil/.*`
	ruleSets    = `internal/lint/(gaterules|noterules)`
	public      = `changelog.*|featuregates.*|data|templates`
)

// Each of these may be imported only by the packages beside it.
var onlyImportedBy = map[string]string{
	`net/http|github.com/google/go-github/.*`: `internal/github|` + testSupport,
	`os/exec`:             `internal/git|internal/cli|` + testSupport, // cli starts the editor
	`github.com/spf13/.*`: `internal/cli`,
	`internal/cli`:        `cmd/gatelog`,
	`internal/git`:        `internal/(checkout|hosting|area|project|versions|pulls|notes/fragments|gates|gates/kep|prcheck|output|release/compat)|` + testSupport,
	testSupport:           testSupport,
	`testing`:             testSupport,
}

// Each of these packages must not import those beside it.
var neverImports = map[string]string{
	ruleSets: `os|io|io/fs|internal/(project|gates|pulls|git|text/textfile)`,
	public:   `os|internal/(project|config|git|github|lint.*)`,
	`internal/(area|checkout|hosting|pulls|notes/maps|notes/fragments)`: `internal/project`,
	`internal/text/.*`: `internal/(config|project|gates.*|notes.*|lint.*)|changelog.*|featuregates.*`,
}

func matches(pattern, text string) bool {
	return regexp.MustCompile(`^(?:` + pattern + `)$`).MatchString(text)
}

func mayImport(importer, imported string) bool {
	for pattern, allowed := range onlyImportedBy {
		if matches(pattern, imported) && !matches(allowed, importer) {
			return false
		}
	}
	for pattern, forbidden := range neverImports {
		if matches(pattern, importer) && matches(forbidden, imported) {
			return false
		}
	}
	return true
}

// sourceFiles returns the Go files of the program and its test support, from the project's root.
func sourceFiles(t *testing.T) []string {
	var names []string
	err := fs.WalkDir(os.DirFS(projectRoot), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && matches(`bin|\.git|testdata`, entry.Name()):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// Data flows one way, and only a few packages touch the outside world.
func TestImportDirections(t *testing.T) {
	for _, name := range sourceFiles(t) {
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(projectRoot, name), nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			imported := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/gatelog/gatelog/")
			if !mayImport(path.Dir(name), imported) {
				t.Errorf("%s must not import %s", name, imported)
			}
		}
	}
}

func TestArchitectureNamesEveryPackage(t *testing.T) {
	manual, err := os.ReadFile(path.Join(projectRoot, "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	missing := map[string]bool{}
	for _, name := range sourceFiles(t) {
		dir := strings.TrimPrefix(path.Dir(name), "internal/")
		if !strings.Contains(string(manual), "`"+dir+"`") && !missing[dir] {
			missing[dir] = true
			t.Errorf("docs/architecture.md does not name %s", dir)
		}
	}
}
