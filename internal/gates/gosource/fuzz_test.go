package gosource_test

import (
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/pattern"
)

// Any pattern is refused or gives whole gates, and reading the source again from the memo gives the same.
func FuzzPattern(f *testing.F) {
	f.Add("Define($name, $stage, WithDocs($link)...)", "package p\n// owner: @dev-a\nvar a = Define(\"A\", Beta, WithDocs(\"https://example.com\"))")
	f.Add("[]*Gate{{ID: $name, On: $default}}", "package p\nvar all = []*Gate{{ID: \"A\", On: true}, made()}")
	f.Add("const $stage feature.Flag = $name", "package p\nconst Alpha feature.Flag = \"A\"")
	f.Add("gate($name).owner($owner).in($stage...).add()", "package p\nvar _ = gate(\"A\").in(GA).add()")
	f.Add("Set{$name: $default}", "package p\nvar s = Set{\"A\": true}\nfunc init() { s[\"B\"] = false }")
	f.Fuzz(func(t *testing.T, match, source string) {
		reader, err := gosource.NewReader(map[string]pattern.Settings{"own": {Match: match}})
		if err != nil {
			return
		}
		files := fstest.MapFS{"p/gates.go": {Data: []byte(source)}}
		first, firstErr := reader.Read(files, nil, gosource.PlainIndex(files))
		again, againErr := reader.Read(files, nil, gosource.PlainIndex(files))
		if firstErr != nil || againErr != nil {
			t.Fatal(firstErr, againErr)
		}
		for _, d := range first.Declarations {
			if len(d.Specs) == 0 || len(d.Specs) != len(d.Entries) || d.Line == 0 {
				t.Errorf("incomplete gate %+v", d)
			}
		}
		sameVersion := cmp.Comparer(func(a, b featuregates.Version) bool { return a == b })
		if diff := cmp.Diff(first, again, sameVersion); diff != "" {
			t.Error(diff)
		}
	})
}
