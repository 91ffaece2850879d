package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// describe writes a line for each group and mention. A question mark follows a guessed program.
func describe(s *Scanner) string {
	var out strings.Builder
	for _, g := range s.Groups {
		fmt.Fprintf(&out, "%s: %s", g.File, g.Program)
		if g.Guessed {
			out.WriteString("?")
		}
		for _, setting := range slices.Concat(g.Versions, g.Settings) {
			fmt.Fprintf(&out, " %s=%s@%d", setting.Gate, setting.Value, setting.Line)
		}
		out.WriteString("\n")
	}
	for _, mention := range s.Mentions {
		fmt.Fprintf(&out, "%s: mentions %s@%d\n", mention.File, mention.Gate, mention.Line)
	}
	return out.String()
}

func archives(t testing.TB) map[string]*txtar.Archive {
	names, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]*txtar.Archive{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = archive
	}
	return all
}

// The comment of each archive says what is found in its files. The known gates are A to G, and Cache.
func TestWhatIsFound(t *testing.T) {
	for name, archive := range archives(t) {
		for _, ending := range []string{"\n", "\r\n"} {
			s := New(strings.Fields("A B C D E F G Cache"))
			for _, file := range archive.Files {
				if err := s.Text(file.Name, []byte(strings.ReplaceAll(string(file.Data), "\n", ending))); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(archive.Comment), describe(s)); diff != "" {
				t.Errorf("%s: %s", name, diff)
				break
			}
		}
	}
}

func FuzzText(f *testing.F) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			f.Add(file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		s := New([]string{"A", "Cache"})
		_ = s.Text("file", text) // an error is an answer too
		_ = s.Text("file.tf", text)
		s.code("file.py", text)
		lines := strings.Count(string(text), "\n") + strings.Count(string(text), "\r") + 1
		for _, g := range append(s.Groups, Group{Settings: s.Mentions}) {
			if slices.ContainsFunc(g.Settings, func(s Setting) bool { return s.Line < 1 || s.Line > lines }) {
				t.Errorf("a setting lies outside the file: %+v", g)
			}
		}
	})
}

func TestAFolder(t *testing.T) {
	unit := &fstest.MapFile{Data: []byte("/usr/bin/kubelet --feature-gates=Cache=true\n")}
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"broken.yaml":            {Data: []byte("featureGates: a: b\n")},
		"chart/pod.yaml.j2":      {Data: []byte("{% if on %}\nargs:\n- --feature-gates=Cache=true\n")},
		"chart/unrelated.yaml":   {Data: []byte("{{- if .on }}\nkind: Cache\n")},
		"kubelet.service":        unit,
		"nested/NODE.CONF":       unit,
		"nested/start":           unit,
		"nested/start.sh":        unit,
		"program":                {Data: append([]byte{0}, unit.Data...)},
		"README.md":              unit,
		"vendor/kubelet.service": unit,
	})
	s := New([]string{"Cache"})
	if err := errors.Join(err, s.Path(dir)); err != nil {
		t.Fatal(err)
	}
	got := describe(s)
	for _, file := range s.Unread {
		got += fmt.Sprintln(file.File, strings.Contains(file.Reason, "template"))
	}
	const want = `kubelet.service: kubelet Cache=true@1
nested/NODE.CONF: kubelet Cache=true@1
nested/start: kubelet Cache=true@1
nested/start.sh: kubelet Cache=true@1
chart/pod.yaml.j2: mentions Cache@3
broken.yaml false
chart/pod.yaml.j2 true
`
	if diff := cmp.Diff(want, strings.ReplaceAll(filepath.ToSlash(got), filepath.ToSlash(dir)+"/", "")); diff != "" {
		t.Error(diff)
	}
	if s.Path(filepath.Join(dir, "broken.yaml")) == nil {
		t.Error("a broken file that is named by itself gave no error")
	}
}

func TestNoKindOfFileInAFolderHidesASetting(t *testing.T) {
	const (
		talosPatch = "machine:\n  kubelet:\n    extraArgs:\n      feature-gates: Cache=true\n"
		hunk       = "--- a/start\n+++ b/start\n@@ -1 +1 @@\n"
		archive    = "\x1f\x8b\x08\x00"
	)
	tests := []struct{ file, text, want string }{
		{"node.patch", talosPatch, "node.patch: kubelet Cache=true@4\n"},
		{"adds.patch", hunk + "-kubelet\n+kubelet --feature-gates=Cache=true\n", "adds.patch: mentions Cache@5\n"},
		{"drops.diff", hunk + "-kubelet --feature-gates=Cache=true\n+kubelet\n", ""},
		{"stack.ts", "const args = ['--feature-gates=Cache=true'];\n", "stack.ts: mentions Cache@1\n"},
		{"stack.js", "featureGates: { Cache: false },\n", "stack.js: mentions Cache@1\n"},
		{"stack.py", "gates = {'Cache': True}\nflag = f'Cache={on}'\n", "stack.py: mentions Cache@1\nstack.py: mentions Cache@2\n"},
		{"stack.go", "gates[\"Cache\"] = enabled\n", "stack.go: mentions Cache@1\n"},
		{"Stack.java", "gates.put(\"Cache\", \"true\");\n", "Stack.java: mentions Cache@1\n"},
		{"nodes.rb", "gates = { 'Cache' => true }\n", "nodes.rb: mentions Cache@1\n"},
		{"types.go", "type Cache struct{ Gates []string }\nvar c = Options{Cache: newCache()}\nvar same = Cache==other\n", ""},
		{"options.py", "client.create(Cache=True)\n", ""},
		{"skips.go", "skipped[\"Cache\"] = nil // gates that are not tested\n", ""},
		{"asks.go", "if gates[\"Cache\"] == \"true\" {}\n", ""},
		{"remarks.go", "// gates: Cache=true\nrun() // Cache=true\n/* Cache=true\n * Cache=true */\n", ""},
		{"stack_test.go", "gates[\"Cache\"] = true\n", ""},
		{"charts/node-1.0.0.tgz", archive, "charts/node-1.0.0.tgz: not read\n"},
		{"image.tar.gz", archive, ""},
		{".gitkeep", "", ""},
		{"logo.pdf", strings.Repeat("%PDF\n", 2000) + "\x00", ""},
	}
	for _, test := range tests {
		t.Run(test.file, func(t *testing.T) {
			t.Chdir(t.TempDir())
			s := New([]string{"Cache"})
			err := os.CopyFS(".", fstest.MapFS{test.file: {Data: []byte(test.text)}})
			if err := errors.Join(err, s.Path(".")); err != nil {
				t.Fatal(err)
			}
			got := describe(s)
			for _, file := range s.Unread {
				got += file.File + ": not read\n"
			}
			if diff := cmp.Diff(test.want, filepath.ToSlash(got)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestSourceCodeThatIsNamedIsReadForFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	s := New([]string{"Cache"})
	err := os.WriteFile("start.py", []byte(`run(["kubelet", "--feature-gates=Cache=true"])`), 0o600)
	if err := errors.Join(err, s.Path("start.py")); err != nil {
		t.Fatal(err)
	}
	if len(s.Groups) != 1 || s.Groups[0].Settings[0].Gate != "Cache" {
		t.Errorf("got %s", describe(s))
	}
}

func TestAnInputWithNoTextIsAnError(t *testing.T) {
	for content, want := range map[string]string{
		"kubelet.yaml\x00featureGates: {Cache: true}": "input is not text",
		"":      "input is empty",
		" \r\n": "input is empty",
		"apiVersion: v1\nitems: []\nkind: List\nmetadata:\n  resourceVersion: \"\"\n": "input has no objects",
		"null\n":                               "input has no objects",
		"NAME  READY\nkube-apiserver-a  1/1\n": "input has no objects",
		"error: You must be logged in to the server\n":              "input has no objects",
		"The connection to the server localhost:8080 was refused\n": "input has no objects",
	} {
		if err := New([]string{"Cache"}).Text("input", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
	for _, content := range []string{"apiVersion: v1\nitems: []\nkind: List\n---\nkind: Pod\n", "NAME=kubelet\n", "error: none\nkind: Pod\n", "nullable: true\n"} {
		if err := New([]string{"Cache"}).Text("input", []byte(content)); err != nil {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestAFilePastALimitStopsTheScan(t *testing.T) {
	dir := t.TempDir()
	deep := "featureGates: " + strings.Repeat("[", 300) + strings.Repeat("]", 300)
	err := errors.Join(os.WriteFile(filepath.Join(dir, "config"), []byte(deep), 0o600), New(nil).Path(dir))
	if !errors.Is(err, textfile.ErrOverLimit) {
		t.Errorf("got %v", err)
	}
}
