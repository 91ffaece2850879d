package gaterules_test

import (
	"cmp"
	"fmt"
	"go/format"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/catalog"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// example is one input to a rule, and all that the rule must make of it.
// Unless it says otherwise, 1.35 is in development and 1.34 is out. The gate
// called Upstream is one that another project has too.
type example struct {
	name       string
	head, base tree
	// all also reports what was already wrong at the base.
	all bool
	// building may be unknown.
	building, released string
	// guessed says that any version after released may come next.
	guessed bool
	// releases are the trees at the tags, by minor version.
	releases map[string]tree
	// patches are the trees at the last patch of some of those.
	patches map[string]tree
	// paths limit the Go source that is read.
	paths []string
	// outside makes the head a registry that belongs to no tree.
	outside bool
	// unreadable allows declarations that cannot be read. Without it they fail
	// the test, since a slip in the source would keep any rule quiet.
	unreadable bool
	keps       []tree
	repo       string
	config     string
	// also names another rule to leave on.
	also string

	// want is empty for a near miss.
	want findings
	// fixed has the files that one round of fixes changes. If it is empty, no fix may be offered.
	fixed tree
	// A rule that lacks facts skips if it tells the user so, and abstains if it does not.
	skips, abstains bool
}

const unknown = "unknown"

type findings []finding

// finding is what matters about a lint.Finding.
type finding struct {
	gate string
	// says is a part of the message, and detail a part of what follows it.
	says, detail string
	// at is how the source goes on from the finding's line and column.
	at string
	// severity is set where it is not the rule's usual one.
	severity lint.Severity
}

// check tries a rule, whose findings usually have some severity, on examples.
func check(t *testing.T, rule string, severity lint.Severity, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			report, err := e.job(t, rule).Lint()
			if err != nil {
				t.Fatal(err)
			}
			e.checkFindings(t, report.Findings, severity)
			e.checkFixes(t, report.Findings)
			skips := slices.ContainsFunc(report.Skipped, func(s lint.Skip) bool { return s.Rule == rule })
			if skips != e.skips {
				t.Errorf("skips is %t, want %t", skips, e.skips)
			}
			// The report does not say whether unused-waiver was complete, since it runs last.
			complete, listed := report.Complete[rule]
			abstains := listed && !complete && !skips
			if abstains != e.abstains {
				t.Errorf("abstains is %t, want %t", abstains, e.abstains)
			}
		})
	}
}

func (e example) checkFindings(t *testing.T, found []lint.Finding, usual lint.Severity) {
	t.Helper()
	if len(found) != len(e.want) {
		t.Fatalf("got %d findings, want %d: %+v", len(found), len(e.want), found)
	}
	for i, want := range e.want {
		got := found[i]
		if got.Gate != want.gate || want.says == "" || !strings.Contains(got.Message, want.says) {
			t.Errorf("got %q about %q, want %q about %q", got.Message, got.Gate, want.says, want.gate)
		}
		if !strings.Contains(got.Detail, want.detail) {
			t.Errorf("got the detail %q, want %q", got.Detail, want.detail)
		}
		if severity := cmp.Or(want.severity, usual); got.Severity != severity {
			t.Errorf("got the severity %s, want %s", got.Severity, severity)
		}
		at := got.Source[min(got.Column-1, len(got.Source)):]
		if !strings.HasPrefix(at, expand(got.File, want.at)) {
			t.Errorf("the finding is at %q, want %q", at, want.at)
		}
	}
}

func (e example) checkFixes(t *testing.T, found []lint.Finding) {
	t.Helper()
	for _, f := range found {
		if f.Fix != nil && e.fixed[f.File] == "" {
			t.Errorf("%q has a fix, want none", f.Message)
		}
	}
	for name, text := range e.fixed {
		edits, _ := lint.Fixes(name, found)
		old := []byte(formatted(t, name, e.head[name]))
		got, err := textedit.Tidy(name, old, textedit.Apply([]byte(expand(name, e.head[name])), edits...))
		if err != nil {
			t.Fatal(err)
		}
		if want := formatted(t, name, text); string(got) != want {
			t.Errorf("the fixed %s is:\n%s\nwant:\n%s", name, got, want)
		}
	}
}

// formatted returns a file as a fix would leave it, which for Go is as gofmt does.
func formatted(t *testing.T, name, text string) string {
	t.Helper()
	text = expand(name, text)
	if path.Ext(name) != ".go" {
		return text
	}
	tidy, err := format.Source([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return string(tidy)
}

func (e example) job(t *testing.T, rule string) gatecheck.Job {
	t.Helper()
	job := gatecheck.Job{
		Head:     e.read(t, e.head),
		All:      e.all,
		Facts:    e.facts(t, rule),
		Releases: e.releaseReader(t),
	}
	if e.base != nil {
		job.Base = new(e.read(t, e.base))
	}
	if e.outside {
		job.Head.Files = nil
	}
	return job
}

func (e example) releaseReader(t *testing.T) gatecheck.Releases {
	t.Helper()
	return gatecheck.Releases{
		First: func(v featuregates.Version) (decl.Set, bool) {
			release, tagged := e.releases[v.String()]
			return e.read(t, release).Set, tagged
		},
		Maintained: func(v featuregates.Version) []featuregates.Registry {
			return []featuregates.Registry{e.read(t, e.patches[v.String()]).Registry()}
		},
		Past: func(featuregates.Version, []string) []gaterules.Release {
			var past []gaterules.Release
			for name, release := range e.releases {
				past = append(past, gaterules.Release{Version: version(t, name), Gates: e.read(t, release).Set})
			}
			slices.SortFunc(past, func(a, b gaterules.Release) int { return b.Version.Compare(a.Version) })
			return past
		},
	}
}

func (e example) facts(t *testing.T, rule string) gaterules.Facts {
	t.Helper()
	facts := gaterules.Facts{
		Config:           e.settings(t, rule),
		Repo:             e.repo,
		Foreign:          func(name string) bool { return name == "Upstream" },
		RuleNames:        catalog.Names(),
		IsBuildingAGuess: e.guessed,
	}
	if e.repo != "" {
		facts.RepoURL = "https://example.com/" + e.repo
	}
	if e.building != unknown {
		facts.Building = version(t, cmp.Or(e.building, "1.35"))
		facts.Released = version(t, cmp.Or(e.released, facts.Building.AddMinor(-1).String()))
	}
	for _, folder := range e.keps {
		index, _, err := kep.Load("keps", folder.files())
		if err != nil {
			t.Fatal(err)
		}
		facts.KEPs = append(facts.KEPs, index)
	}
	return facts
}

// settings turns the other rules off, so that their needs cannot stand in for those of the rule.
func (e example) settings(t *testing.T, rule string) config.Config {
	t.Helper()
	settings, err := config.Parse("config.yaml", []byte(e.config), catalog.Names())
	if err != nil {
		t.Fatal(err)
	}
	severities := map[string]string{}
	for _, other := range gaterules.Rules() {
		if other.Name != rule && other.Name != e.also {
			severities[other.Name] = string(lint.Off)
		}
	}
	maps.Copy(severities, settings.Rules)
	settings.Rules = severities
	return settings
}

func version(t *testing.T, text string) featuregates.Version {
	t.Helper()
	v, err := featuregates.ParseVersion(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// read takes the gates from a tree's gates.yaml if it has one, and otherwise from its Go source.
func (e example) read(t *testing.T, from tree) gates.Snapshot {
	t.Helper()
	files := from.files()
	yaml, isRegistry := files["gates.yaml"]
	snapshot := gates.Snapshot{Files: files, Partial: isRegistry || e.paths != nil}
	settings := e.settings(t, "")
	reader, err := gosource.NewReader(settings.Gates.Declarations)
	if err != nil {
		t.Fatal(err)
	}
	snapshot.Reader = reader
	if isRegistry {
		snapshot.Set, err = decl.FromYAML("gates.yaml", yaml.Data)
	} else {
		snapshot.Set, err = reader.Read(files, e.paths, gosource.PlainIndex(files))
	}
	if err != nil {
		t.Fatal(err)
	}
	if snapshot.Problems != nil && !e.unreadable {
		t.Fatal(snapshot.Problems)
	}
	return snapshot
}

// tree gives files their text. In Go and in YAML, an entry may be written short:
// {Beta on}, {1.34 GA on locked}, or {1.34 Beta on min 1.34} for one that waits
// on a minimum compatibility version.
type tree map[string]string

func (tr tree) files() fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range tr {
		files[name] = &fstest.MapFile{Data: []byte(expand(name, text))}
	}
	return files
}

// and returns the files of two trees.
func (tr tree) and(other tree) tree {
	both := maps.Clone(tr)
	maps.Copy(both, other)
	return both
}

// as gives the gates.go of a tree another path.
func (tr tree) as(name string) tree { return tree{name: tr["gates.go"]} }

var shortEntry = regexp.MustCompile(`\{(?:([\d.]+) )?(Alpha|Beta|GA|Deprecated) (on|off)(?: (locked))?(?: min ([\d.]+))?\}`)

// expand writes each short entry out in the language of its file, on the same line.
func expand(name, text string) string {
	// Each format is for one group of shortEntry.
	formats := []string{"version: %q", "stage: %s", "default: %s", "locked: %s", "minCompatibilityVersion: %q"}
	if path.Ext(name) == ".go" {
		formats = []string{
			"Version: version.MustParse(%q)",
			"PreRelease: %s",
			"Default: %s",
			"LockToDefault: %s",
			"MinCompatibilityVersion: version.MustParse(%q)",
		}
	}
	booleans := map[string]string{"on": "true", "off": "false", "locked": "true"}
	return shortEntry.ReplaceAllStringFunc(text, func(entry string) string {
		var fields []string
		for i, word := range shortEntry.FindStringSubmatch(entry)[1:] {
			if word != "" {
				fields = append(fields, fmt.Sprintf(formats[i], cmp.Or(booleans[word], word)))
			}
		}
		return "{" + strings.Join(fields, ", ") + "}"
	})
}

// file is a tree of one file.
func file(name string, lines ...string) tree {
	return tree{name: strings.Join(lines, "\n") + "\n"}
}

// source is a gates.go with these lines below its package clause.
func source(lines ...string) tree {
	return file("gates.go", "package features", strings.Join(lines, "\n"))
}

// versioned is a gates.go with these lines in a map of versioned gates.
func versioned(lines ...string) tree {
	return source("var gates = map[Feature]VersionedSpecs{", strings.Join(lines, "\n"), "}")
}

// unversioned is a gates.go with these lines in a map of gates that have no versions.
func unversioned(lines ...string) tree {
	return source("var gates = map[Feature]FeatureSpec{", strings.Join(lines, "\n"), "}")
}

// registry is a gates.yaml with these lines as its list of gates.
func registry(lines ...string) tree {
	return file("gates.yaml", "schemaVersion: 1", "gates:", strings.Join(lines, "\n"))
}

// relisted declares Cache with these entries, by a vendored constant with this comment.
func relisted(entries string, comment ...string) tree {
	vendored := source(strings.Join(comment, "\n"), `const Cache Feature = "Cache"`)
	return source(
		`import upstream "example.com/upstream"`,
		`var gates = map[Feature]VersionedSpecs{upstream.Cache: {`+entries+`}}`,
	).and(vendored.as("vendor/example.com/upstream/gates.go"))
}

// proposal is a KEP in a folder below keps/, with these lines in its kep.yaml.
func proposal(dir string, lines ...string) tree {
	return file("keps/"+dir+"/kep.yaml", lines...)
}
