package fragments_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

func describe(f changelog.Fragment) string {
	if f.Fault != "" {
		return fmt.Sprintf("line %d: %s", f.Line, f.Fault)
	}
	text := strings.Join(strings.Fields(strings.Join([]string{f.Kind, f.Scope, f.Text, f.Author}, " ")), " ")
	if f.Issues != nil {
		text += fmt.Sprint(f.Issues)
	}
	if f.Developer {
		text += " (developer)"
	}
	if f.Withdrawn {
		text += " (withdrawn)"
	}
	return text
}

func parse(t *testing.T, settings string, files fstest.MapFS) string {
	t.Helper()
	c, err := config.Parse("c.yaml", []byte(settings), nil)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, f := range fragments.In(files, c).Between(fstest.MapFS{}, files) {
		found = append(found, describe(f))
	}
	return strings.Join(found, "; ")
}

func TestLayouts(t *testing.T) {
	const chloggen = "change_type: bug_fix\ncomponent: cache\nnote: A.\n"
	tests := []struct{ file, text, want string }{
		{".chloggen/a.yaml", chloggen + "issues: [7, '8']\nsubtext: |\n  More.\nchange_logs: []\n", "bug_fix cache A. More.[7 8]"},
		{".chloggen/a.yml", "\ufeff" + strings.ReplaceAll(chloggen, "\n", "\r\n") + "subtext:\r\n", "bug_fix cache A."},
		{".chloggen/a.yaml", chloggen + "change_logs: [api]", "bug_fix cache A. (developer)"},
		{".chloggen/a.yaml", chloggen + "change_logs: [user, api]", "bug_fix cache A."},
		{".changes/unreleased/a.yaml", "kind: Added\nbody: A.\ntime: 2026-01-01T00:00:00Z\n", "Added A."},
		{".changelog/7.txt", "```release-note:bug\nA.\n```\n\n```release-note:note\nB.\n```", "bug A.; note B."},
		{".changelog/7.txt", "```release-note:none```", "NONE"},
		{".changelog/7.txt", "```releasenote:Breaking Change \nA.\n```", "breaking-change A."},
		{".changelog/7", "```release-note:bug\nA.\n```", "bug A."},
		{".chloggen/a.yaml", "change_type: telemetry\nnote: A.\n", "telemetry A."},
		{"changelogs/unreleased/7-dev-a", "## A\n\nB.", "A B. dev-a"},
		{"changelogs/unreleased/7-dev-a", "A.\r\n", "A. dev-a"},

		{".chloggen/TEMPLATE.yaml", "note:", ""},
		{".chloggen/config.yaml", "components: []", ""},
		{".chloggen/README.md", "Text.", ""},
		{".changes/v1.0.0.md", "Text.", ""},
		{".changes/unreleased/.gitkeep", "", ""},
		{"sub/.chloggen/a.yaml", chloggen, ""},

		{".chloggen/a.yaml", "change_type: bug_fix\nnote: a: b\n", "line 2: invalid YAML"},
		{".chloggen/a.yaml", "change_type: bug_fix\n\nnote:\n", "line 3: note is missing or empty"},
		{".chloggen/a.yaml", "change_type: bug_fix\nnote: [a]\n", "line 2: note must be text"},
		{".chloggen/a.yaml", "note: A.\nchange_type: bugfix\n", `line 2: change_type is "bugfix"`},
		{".chloggen/a.yaml", chloggen + "issues: [a]\n", "line 4: issues must be numbers"},
		{".chloggen/a.yaml", "Just text.", "line 1: note is missing"},
		{".chloggen/a", chloggen, "line 1: the name of a fragment must match *.yaml or *.yml"},
		{".changelog/7.txt", "A.", "line 1: the fragment has no note"},
		{"changelogs/unreleased/7-dev-a", "\n", "line 1: the fragment is empty"},
	}
	for _, tt := range tests {
		got := parse(t, "", fstest.MapFS{tt.file: {Data: []byte(tt.text)}})
		if isFault := strings.HasPrefix(tt.want, "line") && strings.HasPrefix(got, tt.want); got != tt.want && !isFault {
			t.Errorf("%s, %q: got %q, want %q", tt.file, tt.text, got, tt.want)
		}
	}
}

func TestLayoutsThatAreMovedAddedOrTurnedOff(t *testing.T) {
	files := fstest.MapFS{
		".changie.yaml":                  {Data: []byte("changesDir: docs/changes\n")},
		"docs/changes/unreleased/a.yaml": {Data: []byte("body: Moved.")},
		"news/a.md":                      {Data: []byte("Own.")},
		".chloggen/a.yaml":               {Data: []byte("broken")},
	}
	if got := parse(t, "fragments: {own: {folder: news, format: text}, chloggen: {}}", files); got != "Moved.; Own." {
		t.Errorf("got %q", got)
	}
}

func TestASampleIsAValidFragment(t *testing.T) {
	c, err := config.Parse("c.yaml", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, layout := range c.Fragments {
		file, text := fragments.Layout{Layout: layout}.Sample(7, "`A`: b.")
		if got := parse(t, "", fstest.MapFS{file: {Data: []byte(text)}}); !strings.Contains(got, "`A`: b.") {
			t.Errorf("%s: %s reads as %q", name, file, got)
		}
	}
}

const (
	one, two, three = "changelogs/unreleased/7-a", "changelogs/unreleased/2-b", "changelogs/unreleased/3-c"
	gone            = testrepo.Deleted
)

// step is a commit on main.
type step struct {
	subject string
	files   testrepo.Files
}

func landed(t *testing.T, history *testrepo.Builder, start, end testrepo.Mark) string {
	t.Helper()
	p := testproject.Build(t, history)
	finder, err := pulls.Open(p.ForPulls(), pulls.Options{From: pulls.FromCommits})
	if err != nil {
		t.Fatal(err)
	}
	landed, err := finder.Landed(t.Context(), history.ID(start), history.ID(end))
	if err != nil {
		t.Fatal(err)
	}
	added, err := fragments.Read(p.Repo, p.Config, landed, history.ID(end))
	if err != nil {
		t.Fatal(err)
	}
	merges, _ := landed.WithCommits()
	var found []string
	for _, merge := range added.Attach(merges, nil) {
		for _, f := range merge.Fragments {
			found = append(found, fmt.Sprintf("#%d %s", merge.Number, describe(f)))
		}
	}
	return strings.Join(found, "; ")
}

func TestAFragmentsLife(t *testing.T) {
	type files = testrepo.Files
	add := step{"Add (#7)", files{one: "A."}}
	tests := []struct {
		name  string
		steps []step
		want  string
	}{
		{"still there", []step{add}, "#7 A. a"},
		{"corrected and released", []step{add, {"Mend (#8)", files{one: "B."}}, {"Next (#9)", files{one: gone, "docs/CHANGELOG-1.md": "B."}}}, "#7 B. a"},
		{"cleared after a release", []step{add, {"Prepare v1.1.0", files{one: gone}}}, "#7 A. a"},
		{"several cleared", []step{{"Add (#7)", files{one: "A.", two: "B.", three: "C."}}, {"Tidy", files{one: gone, two: gone, three: gone}}}, "#7 A. a; #2 B. b; #3 C. c"},
		{"withdrawn", []step{add, {"Not yet (#8)", files{one: gone, "changes.go": "package a"}}}, "#7 A. a (withdrawn)"},
		{"reverted", []step{add, {`Revert "Release locks in v1.1" (#8)`, files{one: gone}}}, "#7 A. a (withdrawn)"},
		{"brought back", []step{add, {"Not yet (#8)", files{one: gone}}, {"Now (#9)", files{one: "A."}}}, "#7 A. a"},
		{"renamed", []step{add, {"Rename (#8)", files{one: gone, two: "A."}}}, "#2 A. b"},
		{"a name used again", []step{add, {"Next (#8)", files{one: gone, "NEWS": "A."}}, {"More (#9)", files{one: "B."}}}, "#7 A. a; #7 B. a"},
		{"brought by a backport", []step{{"Backports (#8)", files{one: "A.", two: "B."}}}, "#2 B. b; #7 A. a"},
		{"with no number", []step{{"Add (#8)", files{".changes/unreleased/7.yaml": "body: A."}}}, "#8 A."},
		{"replaced by a change that names a version", []step{add, {"Release locks as v1.1 does (#8)", files{one: gone}}}, "#7 A. a (withdrawn)"},
		{"by a commit of no pull request", []step{{"Add", files{two: "A."}}}, "#2 A. b"},
		{"one of an earlier release", []step{{"Mend (#7)", files{"changelogs/unreleased/9-z": "Older."}}}, ""},
	}
	for _, tt := range tests {
		var history testrepo.Builder
		start := history.Commit("Start", files{"changelogs/unreleased/9-z": "Old."})
		tip := start
		for _, s := range tt.steps {
			tip = history.Commit(s.subject, s.files, tip)
		}
		if got := landed(t, &history, start, tip); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestAFragmentOnAMergedBranchIsCreditedToItsOwnPullRequest(t *testing.T) {
	var history testrepo.Builder
	start := history.Commit("Start", nil)
	draft := history.Commit("Draft", testrepo.Files{two: "Dropped."}, start)
	work := history.Commit("Work", testrepo.Files{one: "A.", two: gone}, draft)
	develop := history.Commit("Merge pull request #7 from dev-a/work", testrepo.Files{one: "A."}, start, work)
	end := history.Commit("Merge pull request #8 from dev-a/develop", testrepo.Files{one: "A."}, start, develop)
	if got := landed(t, &history, start, end); got != "#7 A. a" {
		t.Errorf("got %q", got)
	}
}

func TestAnotherToolsConfigThatCannotBeFollowedIsNamed(t *testing.T) {
	c, err := config.Parse("c.yaml", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"changesDir: [docs\n":  ".changie.yaml:",
		"changesDir: ../up\n":  ".changie.yaml: ../up/unreleased is outside",
		"changesDir: docs/a\n": "[]",
	} {
		faults := fragments.In(fstest.MapFS{".changie.yaml": {Data: []byte(text)}}, c).Faults
		if got := fmt.Sprint(faults); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func saved(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func TestPatterns(t *testing.T) {
	for _, tt := range []struct{ layout, file, want string }{
		{`pattern: "notes/{kind}/{number}-*.md"`, "notes/breaking_changes/7-a-b.md", "breaking_changes A."},
		{`folder: notes, pattern: "{number}-{author}-{kind}.md"`, "notes/7-dev-a-minor.md", "minor A. dev-a"},
		{`folder: notes, pattern: "{number}.{kind}*"`, "notes/7.bugfix.1.rst", "bugfix A."},
		{`folder: notes, pattern: "{number}.{kind}*"`, "notes/+words.removal", "removal A."},
		{`folder: notes, pattern: "{number}.{kind}.md"`, "notes/7.bugfix.1.md", "bugfix A."},
		{`folder: notes, pattern: "{number}.{kind}*"`, "notes/template.rst", ""},
		{`folder: notes, pattern: "{kind}/{number}.md"`, "notes/v1.0.0.md", ""},
		{`folder: notes, pattern: "{kind}/{number}.md"`, "notes/bug/a.md", "line 1: the name of a fragment must match {kind}/{number}.md; rename it"},
	} {
		if got := parse(t, "fragments: {own: {format: text, "+tt.layout+"}}", fstest.MapFS{tt.file: saved("A.")}); got != tt.want {
			t.Errorf("%s, %s: got %q, want %q", tt.layout, tt.file, got, tt.want)
		}
	}
}

func TestALayoutThatCanMatchNothingIsRefused(t *testing.T) {
	for layout, want := range map[string]string{
		`files: ["*.md"]`:                        "give it a folder",
		`folder: "notes/*"`:                      "put the rest into pattern",
		`folder: notes, files: ["*/*.md"]`:       "use pattern for a path",
		`folder: notes, ignore: ["*"]`:           "leaves no file",
		`folder: notes, pattern: "../*.md"`:      "below the folder",
		`folder: notes, pattern: "notes/*.md"`:   "leave out notes/",
		`folder: notes, pattern: "{pr}.md"`:      `"{pr}" has no meaning`,
		`folder: notes, pattern: "{kind}{kind}"`: "{kind} twice",
		`folder: ""`:                             "<nil>",
	} {
		_, err := config.Parse("c.yaml", []byte("fragments: {own: {format: text, "+layout+"}}"), nil)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", layout, err, want)
		}
	}
}

const changie = `
kinds:
  - {label: Removed, auto: major}
  - {label: New module, key: module, skipBody: true}
  - {label: "Fixed: bugs", key: fix, auto: patch}
components: [cache, api]
projects:
  - {label: Panel, key: panel, changelog: panel/CHANGELOG.md}
custom:
  - {key: Issue, type: int}
`

func TestAToolsOwnConfigCounts(t *testing.T) {
	for text, want := range map[string]string{
		"kind: Fix\nbody: A.":                   "Fixed: bugs A.",
		"kind: module\ncustom: {Name: certs}":   "New module New module: certs",
		"kind: fix\nbody: A.\nproject: panel":   "Fixed: bugs panel A.",
		"kind: Removed\ncustom: {Name: a flag}": "line 1: body is missing or empty; write the note there",
	} {
		if got := parse(t, "", fstest.MapFS{".changie.yaml": saved(changie), ".changes/unreleased/a.yaml": saved(text)}); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	moved := fstest.MapFS{".chloggen/config.yaml": saved("entries_dir: notes\ndefault_change_logs: [api]"), "notes/a.yaml": saved("change_type: bug_fix\nnote: A.")}
	if got := parse(t, "", moved); got != "bug_fix A. (developer)" {
		t.Errorf("entries_dir: got %q", got)
	}
}

func TestASampleHasWhatTheToolAsksFor(t *testing.T) {
	for _, tt := range []struct{ file, settings, want string }{
		{".changie.yaml", changie, "project: panel\nkind: fix # or Removed, module\ncomponent: cache\nbody: \"A.\"\ncustom: {Issue: \"\"}"},
		{".changie.yaml", "changesDir: .changes\nunreleasedDir: unreleased\nkinds: [{label: Fixed}]", "kind: Fixed\nbody:"},
		{".chloggen/config.yaml", "components: [cache]\nchange_logs: {user: NEWS.md}", "component: cache\nnote: \"A.\"\nissues: [7]\nchange_logs: [user]"},
	} {
		files := fstest.MapFS{tt.file: saved(tt.settings)}
		if _, got := fragments.In(files, config.Default()).Used(files).Sample(7, "A."); !strings.Contains(got, tt.want) {
			t.Errorf("%s: got\n%s", tt.file, got)
		}
	}
}
