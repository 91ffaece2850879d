package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/lint/catalog"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/testutil/goapi"
	"github.com/gatelog/gatelog/internal/testutil/golden"
)

// shownWords returns the words of the manual, with its examples and the template that it says to start from.
func shownWords(t *testing.T) map[string]bool {
	examples, _ := filepath.Glob(projectRoot + "/docs/examples/*/*")
	for _, dir := range []string{"changelog", "changelog/render", "featuregates", "featuregates/source"} {
		runnable, _ := filepath.Glob(filepath.Join(projectRoot, dir, "example*_test.go"))
		examples = append(examples, runnable...)
	}
	words := map[string]bool{}
	for _, path := range slices.Concat(manualPages(t), examples, []string{projectRoot + "/templates/changelog.md.tmpl"}) {
		if filepath.Base(path) == "CHANGELOG.md" {
			continue // it names what is gone
		}
		for _, word := range regexp.MustCompile(`--[\w-]+|\w+`).FindAllString(readPage(t, path), -1) {
			words[word] = true
		}
	}
	return words
}

// The help of a command is part of the manual.
func TestReleasedFlagsLast(t *testing.T) {
	shown := shownWords(t)
	var names []string
	for _, cmd := range allCommands() {
		names = append(names, cmd.CommandPath())
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			prefix := cmd.CommandPath() + " --" + flag.Name
			if flag.Hidden && !shown["--"+flag.Name] {
				return
			}
			// The type of a flag with choices lists them.
			for value := range strings.SplitSeq(flag.Value.Type(), "|") {
				names = append(names, prefix+" "+value)
			}
			if flag.Shorthand != "" {
				names = append(names, prefix+" -"+flag.Shorthand)
			}
		})
	}
	checkReleased(t, "flags.txt", names)
}

func allCommands() []*cobra.Command {
	commands := []*cobra.Command{(&app{getenv: os.Getenv}).rootCommand()}
	for i := 0; i < len(commands); i++ {
		commands = append(commands, commands[i].Commands()...)
	}
	return commands
}

func TestReleasedRulesLast(t *testing.T) {
	checkReleased(t, "rules.txt", catalog.Names())
}

func TestReleasedActionInputsLast(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(projectRoot, "action.yml"))
	if err != nil {
		t.Fatal(err)
	}
	var action struct{ Inputs, Outputs map[string]yaml.Node }
	if err := yaml.Unmarshal(text, &action); err != nil {
		t.Fatal(err)
	}
	var names []string
	for name := range action.Inputs {
		names = append(names, "input "+name)
	}
	for name := range action.Outputs {
		names = append(names, "output "+name)
	}
	checkReleased(t, "action.txt", names)
}

func TestReleasedGoNamesLast(t *testing.T) {
	var names []string
	for _, dir := range []string{"changelog", "changelog/render", "data", "featuregates", "featuregates/source", "templates"} {
		exported, err := goapi.Exported(filepath.Join(projectRoot, dir))
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, exported...)
	}
	shown, inTemplates := shownWords(t), map[string]bool{}
	addTypes(inTemplates, reflect.TypeFor[render.Page]())
	checkReleased(t, "go.txt", slices.DeleteFunc(names, func(name string) bool {
		parts := goName.FindStringSubmatch(name)
		return !inTemplates[parts[1]+"."+parts[2]] && (!shown[parts[2]] || parts[3] != "" && !shown[parts[3]])
	}))
}

// goName captures a package, a name in it, and any field or method of that.
var goName = regexp.MustCompile(`^(\w+)\.\(?\*?(\w+)\)?(?:\.(\w+))?`)

// addTypes adds all that a template can reach from a type.
func addTypes(types map[string]bool, from reflect.Type) {
	if from.Kind() == reflect.Slice || from.Kind() == reflect.Pointer {
		addTypes(types, from.Elem())
		return
	}
	if types[from.String()] {
		return
	}
	types[from.String()] = true
	if from.Kind() == reflect.Struct {
		for field := range from.Fields() {
			addTypes(types, field.Type)
		}
	}
}

// The archive's comment lists commands, and its files make them print the optional fields too.
func TestReleasedJSONFieldsLast(t *testing.T) {
	archive, err := txtar.ParseFile(filepath.Join(projectRoot, "testdata", "released", "results.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	s := newSample(t)
	s.run("git", "checkout", "-q", "-b", "release-1.4", "v1.4.0")
	s.run("git", "commit", "-q", "--allow-empty", "-m", "Backport (#7)")
	s.run("git", "tag", "v1.4.1")
	s.run("git", "checkout", "-q", "main")
	for _, file := range archive.Files {
		s.write(file.Name, string(file.Data))
	}
	var names []string
	for line := range strings.Lines(string(archive.Comment)) {
		stdout, stderr, status := s.try("gatelog", strings.Fields(line)...)
		if status > 1 {
			t.Fatalf("%s%s", line, stderr)
		}
		command, _, _ := strings.Cut(line, " --")
		_, format, _ := strings.Cut(strings.TrimSpace(line), "--format ")
		names = append(names, jsonFields(command+" "+format+" ", json.RawMessage(stdout))...)
	}
	checkReleased(t, "json.txt", names)
}

var numericKey = regexp.MustCompile(`^\d+$`)

// jsonFields returns the path and the type of every value in a document.
func jsonFields(path string, value json.RawMessage) []string {
	var names []string
	switch value[0] {
	case '{':
		var object map[string]json.RawMessage
		_ = json.Unmarshal(value, &object) // broken JSON shows as missing fields
		for _, key := range slices.Sorted(maps.Keys(object)) {
			names = append(names, jsonFields(path+"."+numericKey.ReplaceAllString(key, "N"), object[key])...)
		}
	case '[':
		var items []json.RawMessage
		_ = json.Unmarshal(value, &items)
		names = append(names, path+" list")
		for _, item := range items {
			names = append(names, jsonFields(path+"[]", item)...)
		}
	case '"':
		names = append(names, path+" string")
	case 't', 'f':
		names = append(names, path+" boolean")
	case 'n':
		names = append(names, path+" null")
	default:
		names = append(names, path+" number")
	}
	return names
}

// checkReleased fails if a name in the file is gone. `make golden` adds the new names, and removes none.
func checkReleased(t *testing.T, file string, current []string) {
	t.Helper()
	path := filepath.Join(projectRoot, "testdata", "released", file)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	all := slices.Clone(current)
	for line := range strings.Lines(string(text)) {
		name := strings.TrimSpace(line)
		if !slices.Contains(current, name) {
			t.Errorf("%q was released, and is gone", name)
		}
		all = append(all, name)
	}
	slices.Sort(all)
	golden.Check(t, path, fmt.Sprintln(strings.Join(slices.Compact(all), "\n")))
}
