package fold_test

import (
	"fmt"
	"go/format"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/edit/fold"
	"github.com/gatelog/gatelog/internal/gates/gosource"
)

const library = `package features

type Feature string

type FeatureSpec struct {
	Default    bool
	PreRelease string
}

const (
	Cache Feature = "Cache"
	Other Feature = "Other"
)

var specs = map[Feature]FeatureSpec{
	Cache: {Default: false, PreRelease: "ALPHA"},
	Other: {Default: true, PreRelease: "BETA"},
}

func init() {}

func Enabled(f Feature) bool { return specs[f].Default }

func Set(f Feature, on bool) { specs[f] = FeatureSpec{Default: on} }

func Pick(all ...Feature) map[Feature]FeatureSpec { return specs }

func Any(all ...Feature) bool { return len(all) > 0 }
`

// cacheIn returns the gate Cache in a module that has the library and some other files.
func cacheIn(t testing.TB, others map[string]string) fold.Gate {
	t.Helper()
	files := map[string]string{"go.mod": "module example.com/widgets\n\ngo 1.26\n", "features/features.go": library}
	maps.Copy(files, others)
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	reader, err := gosource.NewReader(nil)
	if err != nil {
		t.Fatal(err)
	}
	set, err := reader.Read(tree, nil, gosource.PlainIndex(tree))
	if err != nil || len(set.Declarations) != 2 {
		t.Fatalf("the library has %d gates: %v", len(set.Declarations), err)
	}
	return fold.Gate{Name: "Cache", Finder: reader.NewFinder(tree, []decl.Declaration{set.Declarations[0]})}
}

// example is a function's body, or a whole file, before and after folding. ASK stands for a read of the gate.
type example struct {
	name string
	// file is its path, if that is not app/app.go.
	file          string
	isOff         bool
	isRemoved     bool
	isTest        bool
	others        map[string]string
	before, after string
	// left has a line's text and a part of the message for each place that is listed.
	left []string
}

func source(t *testing.T, body string) string {
	t.Helper()
	body = strings.ReplaceAll(body, "ASK", "features.Enabled(features.Cache)")
	if !strings.HasPrefix(body, "package ") {
		body = "package app\n\nimport \"example.com/widgets/features\"\n\nvar _ = features.Other\n\nfunc f() {\n" + strings.TrimSpace(body) + "\n}\n"
	}
	formatted, err := format.Source([]byte(body))
	if err != nil {
		t.Fatalf("%v in\n%s", err, body)
	}
	return string(formatted)
}

// check takes an empty after to mean that nothing changes.
func check(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			before, want := source(t, e.before), source(t, e.before)
			if e.after != "" {
				want = source(t, e.after)
			}
			name := e.file
			if name == "" {
				name = "app/app.go"
			}
			files := map[string]string{name: before}
			maps.Copy(files, e.others)
			gate := cacheIn(t, files)
			gate.On, gate.IsRemoved = !e.isOff, e.isRemoved
			file := fold.File{Name: name, Text: []byte(before), Saved: []byte(before), IsTest: e.isTest}
			result, err := fold.Fold(file, gate)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, string(result.Text)); diff != "" {
				t.Fatalf("(-want +got)\n%s", diff)
			}
			file.Text = result.Text
			e.checkLeft(t, want, append(result.Left, fold.Remaining(file, gate)...))
		})
	}
}

func (e example) checkLeft(t *testing.T, text string, left []fold.Leftover) {
	t.Helper()
	var got []string
	for _, l := range left {
		line := strings.Join(strings.Fields(strings.Split(text, "\n")[l.Line-1]), " ")
		got = append(got, fmt.Sprintf("%s: %s", line, l.Message))
	}
	if len(got) != len(e.left) {
		t.Fatalf("left %q, want %q", got, e.left)
	}
	for i, want := range e.left {
		line, words, _ := strings.Cut(strings.ReplaceAll(want, "ASK", "features.Enabled(features.Cache)"), " => ")
		if !strings.HasPrefix(got[i], line+": ") || !strings.Contains(got[i], words) {
			t.Errorf("left %q, want %q", got[i], want)
		}
	}
}
