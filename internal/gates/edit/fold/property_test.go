package fold_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/gates/edit/fold"
)

var (
	firstSeed = flag.Uint64("fold.seed", 1, "the seed of the first program")
	programs  = flag.Uint64("fold.programs", 400, "how many programs to fold")
)

// The driver runs each program as it was written and as it was folded, for both values, and prints where the two differ.
const driver = `package main

import (
	"fmt"

	"example.com/widgets/features"
	off "example.com/widgets/off"
	on "example.com/widgets/on"
	written "example.com/widgets/written"
)

func compare(name string, value bool, run func() string, folded string) {
	features.Set(features.Cache, value)
	if trace := run(); trace != folded {
		fmt.Printf("%%s with %%t:\nwritten %%sfolded  %%s", name, value, trace, folded)
	}
}

func main() {
%s	fmt.Println("done")
}
`

func TestFoldingKeepsWhatProgramsDo(t *testing.T) {
	files := map[string]string{"go.mod": "module example.com/widgets\n\ngo 1.26\n", "features/features.go": library}
	for _, dir := range []string{"written", "on", "off"} {
		files[dir+"/support.go"] = support
	}
	gate := cacheIn(t, files)
	var calls strings.Builder
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		name := fmt.Sprintf("Program%d", seed)
		written := source(t, program(seed, name))
		files["written/"+name+".go"] = written
		for dir, value := range map[string]bool{"on": true, "off": false} {
			file := fold.File{Name: dir + "/" + name + ".go", Text: []byte(written), Saved: []byte(written)}
			result, err := fold.Fold(file, withValue(gate, value))
			if err != nil {
				t.Fatalf("%v\n%s", err, written)
			}
			checkText(t, written, string(result.Text))
			files[file.Name] = string(result.Text)
			// A folded program that still asked would get the wrong answer.
			fmt.Fprintf(&calls, "\tfeatures.Set(features.Cache, %t)\n", !value)
			fmt.Fprintf(&calls, "\tcompare(%q, %t, func() string { return written.Run(written.%[1]s) }, %[3]s.Run(%[3]s.%[1]s))\n", name, value, dir)
		}
	}
	files["main.go"] = fmt.Sprintf(driver, calls.String())
	if output := run(t, files); output != "done\n" {
		name := regexp.MustCompile(`Program\d+`).FindString(output) + ".go"
		t.Fatalf("%.2000s\nwritten:\n%s\non:\n%s\noff:\n%s", output, files["written/"+name], files["on/"+name], files["off/"+name])
	}
}

var commentedCall = regexp.MustCompile(`t\.log\(-(\d+)\)`)

// checkText wants a file that gofmt accepts, with no mark, and with the comments of each statement that stays.
func checkText(t *testing.T, written, folded string) {
	t.Helper()
	if folded != source(t, folded) || strings.Contains(folded, "ǂ") {
		t.Fatalf("this is untidy:\n%s\nIt was:\n%s", folded, written)
	}
	for _, call := range commentedCall.FindAllStringSubmatch(folded, -1) {
		if !strings.Contains(folded, "// above "+call[1]+".") || !strings.Contains(folded, "// beside "+call[1]+".") {
			t.Fatalf("%s has lost a comment:\n%s\nIt was:\n%s", call[0], folded, written)
		}
	}
}

// run builds all the programs at once, and returns what they or the compiler print.
func run(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("go", "run", "-gcflags=example.com/...=-N -l", ".")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GOFLAGS=-buildvcs=false", "GOPROXY=off", "GOWORK=off")
	output, _ := cmd.CombinedOutput() // a failure shows in it
	return string(output)
}
