package source_test

import (
	"fmt"
	"log"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/featuregates/source"
)

func ExampleRead() {
	// os.DirFS(".") reads a checkout.
	files := fstest.MapFS{"features.go": {Data: []byte(`package features

		const Cache featuregate.Feature = "WidgetCache"

		var gates = map[featuregate.Feature]featuregate.FeatureSpec{
			Cache: {Default: true, PreRelease: featuregate.Beta},
		}`)}}
	registry, unreadable, err := source.Read(files)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(registry.Gates[0].Name, registry.Gates[0].Specs[0].State(), len(unreadable))
	// Output: WidgetCache Beta, on by default 0
}

// Each archive is a tree, and its comment is what must be read from it.
func TestDeclarations(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for style, save := range map[string]func(string) string{
			"clean":   func(text string) string { return text },
			"windows": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			t.Run(filepath.Base(name)+"/"+style, func(t *testing.T) {
				files := fstest.MapFS{}
				for _, file := range archive.Files {
					files[file.Name] = &fstest.MapFile{Data: []byte(save(string(file.Data)))}
				}
				registry, unreadable, err := source.Read(files)
				if err != nil {
					t.Fatal(err)
				}
				if diff := cmp.Diff(string(archive.Comment), describe(registry, unreadable)); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func describe(registry featuregates.Registry, unreadable []source.Unreadable) string {
	var out strings.Builder
	for _, gate := range registry.Gates {
		out.WriteString(gate.Name)
		for _, spec := range gate.Specs {
			entry := fmt.Sprint(spec.Version, " ", spec.State(), " ", spec.MinCompatibilityVersion)
			fmt.Fprintf(&out, " [%s]", strings.TrimSpace(entry))
		}
		needs := gate.DependsOn(featuregates.Version{})
		for _, facts := range [][]string{gate.Owners, gate.Links, needs, strings.Fields(gate.Description)} {
			if len(facts) > 0 {
				out.WriteString(" | " + strings.Join(facts, " "))
			}
		}
		out.WriteString("\n")
	}
	for _, u := range unreadable {
		fmt.Fprintf(&out, "unreadable %s:%d\n", u.File, u.Line)
	}
	return out.String()
}

func FuzzRead(f *testing.F) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		archive, _ := txtar.ParseFile(name)
		for _, file := range archive.Files {
			f.Add(file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		registry, _, err := source.Read(fstest.MapFS{"f.go": {Data: text}})
		if err != nil {
			t.Fatal(err)
		}
		for _, gate := range registry.Gates {
			if len(gate.Specs) == 0 || gate.Line == 0 {
				t.Errorf("incomplete gate %+v", gate)
			}
		}
	})
}
