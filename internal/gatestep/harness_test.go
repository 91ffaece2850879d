package gatestep_test

import (
	"fmt"
	"go/format"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gatestep"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

const (
	gatesFile    = "pkg/features/features.go"
	registryFile = "gates.yaml"
)

// example is a step in a project whose last release is 1.4.
type example struct {
	name  string
	files testrepo.Files
	step  gatestep.Request
	// changes are pairs of an old and a new text, which together turn each file into what the step makes of it.
	changes map[string][]string
	// left has "FILE:LINE words" for each place, with "!" first if it stops a build.
	left []string
	// refusal is a part of the error.
	refusal string
}

func step(kind gatestep.Kind, name string) gatestep.Request {
	return gatestep.Request{Kind: kind, Gate: featuregates.Gate{Name: name}}
}

func with(r gatestep.Request, change func(*gatestep.Request)) gatestep.Request {
	change(&r)
	return r
}

// inGo returns a program whose gates are declared by some code.
func inGo(code string) testrepo.Files {
	imports := `"k8s.io/component-base/featuregate"`
	if strings.Contains(code, "version.") {
		imports = `"k8s.io/apimachinery/pkg/util/version"` + "\n" + imports
	}
	return testrepo.Files{
		"go.mod":        "module example.com/widgets\n",
		"main.go":       "package main\n\nfunc main() {}\n",
		".gatelog.yaml": "rules: {unused-gate: \"off\", missing-kep: \"off\", missing-owner: \"off\"}\n",
		gatesFile:       "package features\n\nimport (\n" + imports + "\n)\n\n" + code,
	}
}

func inYAML(text string) testrepo.Files {
	return testrepo.Files{".gatelog.yaml": "gates: {registry: gates.yaml}\nrules: {unused-gate: \"off\", missing-kep: \"off\"}\n", registryFile: text}
}

func and(files testrepo.Files, namesAndTexts ...string) testrepo.Files {
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = namesAndTexts[i+1]
	}
	return files
}

func formatted(t *testing.T, name, text string) string {
	t.Helper()
	tidy, err := format.Source([]byte(text))
	if path.Ext(name) != ".go" || err != nil {
		return text
	}
	return string(tidy)
}

func released(t *testing.T, files testrepo.Files) *testproject.Project {
	t.Helper()
	committed := testrepo.Files{}
	for name, text := range files {
		committed[name] = formatted(t, name, text)
	}
	var history testrepo.Builder
	history.Tag("v1.4.0", history.Commit("Start", committed))
	return testproject.Build(t, &history)
}

func check(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			p := released(t, e.files)
			result, err := gatestep.Take(p.Project, e.step)
			if err != nil && e.refusal != "" && strings.Contains(err.Error(), e.refusal) {
				return
			}
			if err != nil || e.refusal != "" {
				t.Fatalf("the error is %v, want %q", err, e.refusal)
			}
			if err := p.Folder.Save(p.Log, result.Files...); err != nil {
				t.Fatal(err)
			}
			for name := range e.files {
				if diff := cmp.Diff(e.wanted(t, name), p.Read(name)); diff != "" {
					t.Errorf("%s (-want +got)\n%s", name, diff)
				}
			}
			e.checkLeft(t, result)
		})
	}
}

func (e example) wanted(t *testing.T, name string) string {
	t.Helper()
	text := e.files[name]
	for changes := e.changes[name]; len(changes) > 0; changes = changes[2:] {
		if !strings.Contains(text, changes[0]) {
			t.Fatalf("%s has no %q", name, changes[0])
		}
		text = strings.Replace(text, changes[0], changes[1], 1)
	}
	return formatted(t, name, text)
}

func (e example) checkLeft(t *testing.T, result gatestep.Result) {
	t.Helper()
	if len(result.Left) != len(e.left) {
		t.Fatalf("left %+v, want %q", result.Left, e.left)
	}
	for i, l := range result.Left {
		place, words, _ := strings.Cut(e.left[i], " ")
		place, breaksBuild := strings.CutPrefix(place, "!")
		if place != fmt.Sprintf("%s:%d", l.File, l.Line) || !strings.Contains(l.Message, words) || breaksBuild != l.BreaksBuild {
			t.Errorf("left %+v, want %q", l, e.left[i])
		}
	}
}
