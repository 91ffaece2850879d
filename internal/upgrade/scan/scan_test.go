package scan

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
		"start.go":               unit,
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

func TestAFilePastALimitStopsTheScan(t *testing.T) {
	dir := t.TempDir()
	deep := "featureGates: " + strings.Repeat("[", 300) + strings.Repeat("]", 300)
	err := errors.Join(os.WriteFile(filepath.Join(dir, "config"), []byte(deep), 0o600), New(nil).Path(dir))
	if !errors.Is(err, textfile.ErrOverLimit) {
		t.Errorf("got %v", err)
	}
}
