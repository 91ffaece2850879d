package noterules

import (
	"go/token"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	notemaps "github.com/gatelog/gatelog/internal/notes/maps"
)

// cases are a rule's inputs, by the boundary that each is about.
type cases map[string]testCase

// testCase is pull request #1 by itself, or a whole release if it has merges.
type testCase struct {
	title, body string
	fragments   []changelog.Fragment
	// labels are separated by spaces.
	labels string
	// merges are numbered from 1.
	merges        []merge
	before, after gates
	// noteMap is the text of map.yaml.
	noteMap          string
	config, template string
	// adjust sets a fact that few cases need.
	adjust func(*Facts)

	// want is part of the findings as they are printed, with their places and severities.
	want string
	// more counts the findings beyond the first.
	more int
}

// merge is one pull request of a release.
type merge struct {
	title, body, labels string
	fragments           []changelog.Fragment
	// leaves are the gates once it has merged, if it changes them.
	leaves   gates
	filtered bool
}

func fires(t *testing.T, r rule, table cases) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(table)) {
		t.Run("fires/"+name, func(t *testing.T) {
			c := table[name]
			if c.want == "" {
				t.Fatal("the case does not say what it wants")
			}
			found := c.findings(t, r)
			got := lint.Text(found, false)
			if len(found) != 1+c.more || !strings.Contains(got, c.want) {
				t.Errorf("want %d findings with %q, got:\n%s", 1+c.more, c.want, got)
			}
		})
	}
}

func quiet(t *testing.T, r rule, table cases) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(table)) {
		t.Run("quiet/"+name, func(t *testing.T) {
			if found := table[name].findings(t, r); len(found) > 0 {
				t.Errorf("want no finding, got:\n%s", lint.Text(found, false))
			}
		})
	}
}

// findings goes through Check, so that a rule which is missing from the list fails its cases.
func (c testCase) findings(t *testing.T, r rule) []lint.Finding {
	t.Helper()
	return slices.DeleteFunc(Check(c.facts(t)), func(f lint.Finding) bool { return f.Rule != r.Name })
}

func (c testCase) facts(t *testing.T) Facts {
	t.Helper()
	facts := Facts{
		Maps:     parseMaps(t, c.noteMap),
		Config:   parseConfig(t, c.config),
		Template: c.template,
		Single:   c.merges == nil,
		Foreign:  func(string) bool { return false },
	}
	if facts.Single {
		c.merges = []merge{{body: c.body, title: c.title, fragments: c.fragments, labels: c.labels, leaves: c.after}}
	}
	input := changelog.Input{Edits: (&notemaps.Folders{Maps: facts.Maps}).Edits()}
	for i, m := range c.merges {
		pr := changelog.PullRequest{Number: i + 1, Author: "dev-a", Body: m.body, Labels: strings.Fields(m.labels)}
		pr.Title = m.title
		input.Merges = append(input.Merges, changelog.Merge{PullRequest: pr, Filtered: m.filtered, Fragments: m.fragments})
	}
	facts.Pulls = input.Merges
	facts.Layout = fragments.Layout{Layout: facts.Config.Fragments["chloggen"]}
	facts.Release = changelog.Build(input, facts.Config.Notes)
	c.addGates(&facts)
	if c.adjust != nil {
		c.adjust(&facts)
	}
	return facts
}

// addGates credits each merge with what it changed. Steps stay nil if no merge says what it leaves.
func (c testCase) addGates(facts *Facts) {
	current := c.before
	credited := map[string][]int{}
	for i, m := range c.merges {
		if m.leaves == nil {
			continue
		}
		if facts.Steps == nil {
			facts.Steps = map[int][]featuregates.Change{}
		}
		for _, step := range featuregates.Diff(current.registry(), m.leaves.registry()) {
			facts.Steps[i+1] = append(facts.Steps[i+1], step)
			credited[step.Gate] = append(credited[step.Gate], i+1)
		}
		current = m.leaves
	}
	if c.after != nil {
		current = c.after
	}
	facts.Before = c.before.registry()
	facts.After = current.registry()
	facts.Declarations = current
	for _, change := range featuregates.Diff(facts.Before, facts.After) {
		facts.Release.Gates = append(facts.Release.Gates, changelog.GateChange{Change: change, PRs: credited[change.Gate]})
	}
}

func parseConfig(t *testing.T, text string) config.Config {
	t.Helper()
	var names []string
	for _, r := range Rules() {
		names = append(names, r.Name)
	}
	parsed, err := config.Parse(config.FileName, []byte(text), names)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func parseMaps(t *testing.T, text string) []notemaps.Map {
	t.Helper()
	parsed, warnings, err := notemaps.Parse("map.yaml", []byte(text))
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return parsed
}

// says returns a description with one note. It does not call block, so that a fault there shows.
func says(note string) string { return "```release-note\n" + note + "\n```\n" }

// Descriptions that many cases share.
var (
	aNote = says("Fixed a leak.")
	none  = says("NONE")
)

// Entries that many cases share.
var (
	alpha      = featuregates.Spec{Stage: featuregates.Alpha}
	beta       = featuregates.Spec{Stage: featuregates.Beta, Default: true}
	betaOff    = featuregates.Spec{Stage: featuregates.Beta}
	ga         = featuregates.Spec{Stage: featuregates.GA, Default: true, Locked: true}
	deprecated = featuregates.Spec{Stage: featuregates.Deprecated}
)

// gates are the declarations of one tree.
type gates []decl.Declaration

// declare puts a gate's first entry at features.go:11:3, and each of the others a line further down.
func declare(name string, specs ...featuregates.Spec) gates {
	d := decl.Declaration{Gate: featuregates.Gate{Name: name, Specs: specs}}
	for i := range specs {
		start := token.Position{Filename: "features.go", Line: 11 + i, Column: 3}
		d.Entries = append(d.Entries, decl.Entry{Span: decl.Span{Start: start}})
	}
	return gates{d}
}

func fooBar(specs ...featuregates.Spec) gates { return declare("FooBar", specs...) }

// commented gives the first gate a comment of one line.
func (g gates) commented(text string) gates {
	g[0].Comment = decl.Comment{{Text: text}}
	g[0].Comment.Describe(&g[0].Gate)
	return g
}

func (g gates) registry() featuregates.Registry { return decl.Set{Declarations: g}.Registry() }
