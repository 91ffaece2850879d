package carry_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/carry"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

func block(note string) string { return "```release-note\n" + note + "\n```\n" }

// bodies are those of pull requests 1 and up.
var bodies = []string{
	"/kind bug\n/sig node\n" + block("Fixed a crash."),
	"/kind bug\n" + block("fixed a <leak>."),
	"/kind feature\n/sig cli\n/sig node\n" + block("Added a flag:\n- one\n- two"),
	"/kind feature\n" + block("Action required: Renamed a field."),
	"/kind cleanup\n" + block("Dropped the first thing.") + block("Tidied some other stuff."),
	block("NONE"),
	"Cherry-pick of #1\n" + block("Fixed a crash, again."),
	"/kind documentation\n" + block("Wrote a guide."),
}

// team is a release team with a changelog.
type team struct {
	*testproject.Project
	t       *testing.T
	request release.Request
	style   release.Style
	replace bool
}

const changelog = "CHANGELOG.md"

func newTeam(t *testing.T) *team {
	var history testrepo.Builder
	tip := history.Commit("Start", testrepo.Files{
		changelog: "# Changelog\n\n## v1.0.0\n\n- Old.\n",
		"go.mod":  "module example.com/w\nrequire example.com/a v1.0.0\n",
	})
	history.Tag("v1.0.0", tip)
	for i, body := range bodies {
		files := testrepo.Files{"go.mod": "module example.com/w\nrequire example.com/a v1.1.0\n"}
		tip = history.Commit(fmt.Sprintf("Work (#%d)\n\n%s", i+1, body), files, tip)
	}
	request := release.Request{Version: "v1.1.0", Pulls: pulls.Options{From: pulls.FromCommits}, Prose: &release.Prose{}}
	return &team{Project: testproject.Build(t, &history), t: t, request: request}
}

func (m *team) write() error {
	r := release.ChangelogRequest{Request: m.request, Style: m.style, Replace: m.replace, Write: release.Target{Path: filepath.Join(m.Folder.Root, changelog)}}
	files, err := release.Changelog(m.t.Context(), m.Project.Project, r)
	if err != nil {
		return err
	}
	return m.Folder.Save(m.Log, files...)
}

func (m *team) mustWrite() {
	m.t.Helper()
	if err := m.write(); err != nil {
		m.t.Fatal(err)
	}
}

// edit replaces texts, given in pairs, that must be in the changelog.
func (m *team) edit(pairs ...string) {
	m.t.Helper()
	text := m.Read(changelog)
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			m.t.Fatalf("no %q in\n%s", pair[0], text)
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	m.Write(changelog, text)
}

var stamp = regexp.MustCompile(`\n<!-- gatelog:.*\n`)

// regenerate writes the section from the maps alone.
func (m *team) regenerate() {
	m.t.Helper()
	m.replace = true
	m.mustWrite()
	m.replace = false
}

func (m *team) importEdits() carry.Report {
	m.t.Helper()
	r := carry.Request{Request: m.request, Changelog: release.Target{Path: filepath.Join(m.Folder.Root, changelog)}}
	r.Style.Template = m.style.Template
	if strings.Contains(m.style.GroupBy, ",") {
		r.Style.GroupBy = m.style.GroupBy
	}
	report, err := carry.Import(m.t.Context(), m.Project.Project, r)
	if err != nil {
		m.t.Fatal(err)
	}
	return report
}

func (m *team) merge(number int, body string) {
	testrepo.Git(m.t, m.Folder.Root, "commit", "-q", "--allow-empty", "-m", fmt.Sprintf("Work (#%d)\n\n%s", number, body))
}

// lines returns the changelog's lines, each with its heading, in an order of their own.
func (m *team) lines() []string {
	var lines []string
	heading := ""
	for line := range strings.Lines(stamp.ReplaceAllString(m.Read(changelog), "")) {
		switch {
		case line[0] == '#':
			heading = strings.TrimSpace(line)
		case strings.TrimSpace(line) != "":
			lines = append(lines, heading+": "+line)
		}
	}
	slices.Sort(lines)
	return lines
}

func (m *team) wantIn(texts ...string) {
	m.t.Helper()
	for _, want := range texts {
		if text := m.Read(changelog); !strings.Contains(text, want) {
			m.t.Errorf("no %q in\n%s", want, text)
		}
	}
}

const (
	crash   = "- Fixed a crash. (#1) [SIG Node]\n"
	leak    = "- Fixed a &lt;leak>. (#2)\n"
	renamed = "- Renamed a field. (#4)\n"
	first   = "- Dropped the first thing. (#5)\n"
	other   = "- Tidied some other stuff. (#5)\n"
	feature = "#### Feature\n\n"
)

var roundTrips = []struct {
	name    string
	edits   []string
	carried string
}{
	{"nothing", nil, ""},
	{"reworded", []string{"a crash", "a rare crash"}, "#1: reworded"},
	{"an escaped note reworded", []string{"Fixed a &lt;", "Plugged a &lt;"}, "#2: reworded"},
	{"lower case", []string{"Fixed a crash", "kubeadm: fixed a crash"}, "#1: reworded"},
	{"just the first letter", []string{"Fixed a &lt;", "fixed a &lt;"}, "#2: reworded"},
	{"urgent words in an ordinary note", []string{"a crash.", "a crash. Action required, maybe."}, "#1: reworded"},
	{"urgent words at the start", []string{"Renamed", "ACTION REQUIRED: Renamed"}, "#4: reworded"},
	{"a word that means none", []string{"Fixed a crash.", "No."}, "#1: reworded"},
	{"a list in a note", []string{"  - one\n", "  * one\n  * one and a half\n"}, "#3: reworded"},
	{"deleted", []string{leak, ""}, "#2: deleted"},
	{"deleted, with a backport behind it", []string{crash, ""}, "#1: deleted; #7: deleted with its original"},
	{"moved", []string{crash, "", feature, feature + crash}, "#1: moved to Feature"},
	{"moved and reworded", []string{leak, "", feature, feature + "- Saves memory. (#2)\n"}, "#2: reworded, moved to Feature"},
	{"made urgent", []string{crash, "", renamed, renamed + crash}, "#1: moved to the urgent notes"},
	{"made ordinary", []string{renamed, "", feature, feature + renamed}, "#4: moved to Feature"},
	{"made ordinary, under another kind", []string{renamed, "", crash, crash + renamed}, "#4: moved to Bug or Regression"},
	{"moved under a new heading", []string{leak, "", other, other + "\n#### Memory use\n\n" + leak}, "#2: moved to Memory use"},
	{"moved under no kind", []string{leak, "", other, other + "\n#### Uncategorized\n\n" + leak}, "#2: moved to Uncategorized"},
	{"other SIGs", []string{"[SIG Node]", "[SIG API Machinery, CLI and Node]"}, "#1: reworded"},
	{"no SIGs", []string{" [SIG Node]", ""}, "#1: reworded"},
	{"an author", []string{"(#2)", "(#2, @dev-b)"}, "#2: reworded"},
	{"one of two reworded", []string{"other stuff", "other things"}, "#5: reworded"},
	{"one of two deleted", []string{first, ""}, "#5: deleted"},
	{"one of two moved", []string{other, "", feature, feature + other}, "#5: moved to Feature"},
	{"split in two", []string{leak, leak + "- Saves memory. (#2)\n"}, "#2: added"},
	{"two joined", []string{leak, "", "a crash. (#1)", "a crash and a leak (#2). (#1)"}, "#1: reworded; #2: deleted"},
	{"two joined, with both credits", []string{leak, "", "a crash. (#1)", "a crash and a leak. (#1, #2)"}, "#1: joined; #2: reworded"},
	{"an entry for NONE", []string{leak, leak + "- Sped up the tests. (#6)\n"}, "#6: added"},
}

func TestEditsSurviveARoundTrip(t *testing.T) {
	for _, tt := range roundTrips {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			m := newTeam(t)
			m.mustWrite()
			m.edit(tt.edits...)
			want := m.lines()
			report := m.importEdits()
			if got := strings.Join(report.Carried, "; "); got != tt.carried || report.Left != nil {
				t.Errorf("it carried %q, want %q; left %q", got, tt.carried, report.Left)
			}
			if again := m.importEdits(); again.Carried != nil || again.Left != nil {
				t.Errorf("a second import gave %+v", again)
			}
			for _, write := range []func(){m.mustWrite, m.regenerate} {
				write()
				if diff := cmp.Diff(want, m.lines()); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

func TestEditsBuildOnEarlierOnes(t *testing.T) {
	m := newTeam(t)
	m.mustWrite()
	for _, edits := range [][]string{
		{"Renamed a field.", "ACTION REQUIRED: rename it.", other, "", feature, feature + other},
		{"ACTION REQUIRED: rename it.", "Rename it.", "the first thing", "a thing"},
		{"- Dropped a thing. (#5)\n", "", leak, ""},
		{crash, crash + leak},
	} {
		m.edit(edits...)
		want := m.lines()
		m.importEdits()
		m.regenerate()
		if diff := cmp.Diff(want, m.lines()); diff != "" {
			t.Fatalf("after %q: %s", edits, diff)
		}
	}
}

func TestLayoutAndDoubtMakeNoMap(t *testing.T) {
	for name, edits := range map[string][]string{
		"a heading below a kind's":      {crash, "##### Node\n\n" + crash},
		"no headings for kinds":         {feature, "", "#### Documentation\n", "", "#### Bug or Regression\n", ""},
		"reworded, and with no credit":  {crash, "- Fixed a rare crash.\n"},
		"an entry below another":        {crash, "  " + crash},
		"other words, and two are gone": {crash, "- Steadier now.\n", leak, ""},
	} {
		m := newTeam(t)
		m.mustWrite()
		m.edit(edits...)
		if got := m.importEdits(); got.Carried != nil || got.Left == nil || strings.Contains(fmt.Sprint(got.Left), "Cleanup") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAnEntryIsImportedAfterARebase(t *testing.T) {
	m := newTeam(t)
	m.request.NotesFrom = []string{"titles"}
	commit := func() {
		testrepo.Git(t, m.Folder.Root, "commit", "-q", "--allow-empty", "--date=2020-01-01T00:00:00Z", "-m", "feat: a zoom")
	}
	commit()
	m.mustWrite()
	m.edit("A zoom", "Closer looks")
	testrepo.Git(t, m.Folder.Root, "reset", "-q", "--soft", "HEAD^")
	m.merge(9, block("NONE"))
	commit()
	if got := m.importEdits(); len(got.Carried) != 1 || !strings.HasSuffix(got.Carried[0], ": reworded") || got.Left != nil {
		t.Errorf("got %+v", got)
	}
}

// afterEditedRelease returns a team that has reworded #1, and then tagged a release.
func afterEditedRelease(t *testing.T, tag string) *team {
	m := newTeam(t)
	m.request.Version = tag
	m.mustWrite()
	m.edit("a crash", "a rare crash")
	m.release(tag)
	return m
}

func TestATaggedSectionTakesItsStampFromTheTag(t *testing.T) {
	m := afterEditedRelease(t, "v1.1.0-rc.1")
	m.request.Version = "v1.1.0"
	m.mustWrite()
	if log := m.Logged(); !strings.Contains(log, "notes import --release v1.1.0-rc.1") {
		t.Errorf("the log is %s", log)
	}
	before := m.Read(changelog)
	m.request.Version = "v1.1.0-rc.1"
	if m.mustWrite(); m.Read(changelog) != before {
		t.Errorf("got\n%s", m.Read(changelog))
	}
	if got := m.importEdits(); !slices.Equal(got.Carried, []string{"#1: reworded"}) {
		t.Errorf("got %+v", got)
	}
}

func TestEditsOfAPreReleaseAreNamedWhenItLosesItsStamp(t *testing.T) {
	m := afterEditedRelease(t, "v1.1.0-rc.0")
	m.merge(9, block("Came later."))
	m.request.Version = "v1.1.0-rc.1"
	if m.mustWrite(); !strings.Contains(m.Logged(), "notes import --release v1.1.0-rc.0") {
		t.Error("there is no warning")
	}
}

func (m *team) release(tag string) {
	testrepo.Git(m.t, m.Folder.Root, "commit", "--allow-empty", "-qam", "Release")
	testrepo.Git(m.t, m.Folder.Root, "tag", tag)
}

func TestAnEntryThatTheStampAtTheTagLacksStaysDeleted(t *testing.T) {
	writeNext := func(m *team) {
		m.merge(10, block("Came next."))
		m.request.Range, m.request.Version = "v1.1.0..HEAD", "v1.2.0"
		m.mustWrite()
		m.request.Range, m.request.Version = "v1.0.0..v1.1.0", "v1.1.0"
	}
	for name, afterTag := range map[string]func(*team){
		"deleted before the next release": func(m *team) { m.mustWrite(); m.edit("- Came last. (#9)\n", ""); writeNext(m) },
		"deleted after it":                func(m *team) { writeNext(m); m.mustWrite(); m.edit("- Came last. (#9)\n", "") },
	} {
		m := newTeam(t)
		m.mustWrite()
		m.merge(9, block("Came last."))
		m.release("v1.1.0")
		afterTag(m)
		if m.mustWrite(); strings.Contains(m.Read(changelog), "Came last") {
			t.Errorf("%s: it is back in\n%s", name, m.Read(changelog))
		}
	}
}

func TestNewsOfAnEditedNoteIsWrittenBeforeItIsImported(t *testing.T) {
	const urgent = "{text: Wipe it., action_required: true}"
	for name, tt := range map[string]struct{ edit, news string }{
		"reworded, and urgent since": {"- Fixed a leek. (#2)\n", urgent},
		"deleted, and urgent since":  {"", urgent},
		"deleted, with a new note":   {"", "{entries: [{text: fixed a <leak>.}, {text: Wipe it.}]}"},
	} {
		m := newTeam(t)
		m.mustWrite()
		m.edit(leak, tt.edit, "a crash", "a rare crash")
		m.Write(".gatelog/maps/later.yaml", "pr: 2\nreleasenote: "+tt.news)
		got := m.importEdits()
		if !slices.Equal(got.Carried, []string{"#1: reworded"}) || len(got.Left) != 1 || !strings.Contains(m.Logged(), "#2 has become urgent or gained a note") {
			t.Errorf("%s: got %+v", name, got)
		}
		m.mustWrite()
		m.importEdits()
		m.regenerate()
		m.wantIn("Wipe it.", tt.edit)
	}
}

func TestImportShowsTheTextOfANewerMapThatItReplaces(t *testing.T) {
	m := newTeam(t)
	m.mustWrite()
	m.edit("a crash", "a rare crash")
	m.Write(".gatelog/maps/later.yaml", "pr: 1\nreleasenote: {text: Careful words.}")
	if m.importEdits(); !strings.Contains(m.Logged(), "Careful words.") {
		t.Error("there is no warning")
	}
}

func TestAMapHoldsOnlyWhatChanged(t *testing.T) {
	m := newTeam(t)
	m.mustWrite()
	m.edit("a crash", "a rare crash", leak, "", feature, feature+leak)
	m.importEdits()
	for name, want := range map[string]string{
		"pr-1-map.yaml": "pr: 1\nreleasenote:\n  text: Fixed a rare crash.\n",
		"pr-2-map.yaml": "pr: 2\nreleasenote:\n  kinds:\n    - feature\n",
	} {
		if got, _, _ := strings.Cut(m.Read(".gatelog/maps/"+name), "pr_body"); got != want {
			t.Errorf("%s holds\n%s", name, got)
		}
	}
}

func TestWhatChangedSinceIsNoEdit(t *testing.T) {
	m := newTeam(t)
	m.mustWrite()
	m.edit("a crash", "a rare crash")
	m.merge(9, block("Came later."))
	m.Write(".gatelog/maps/later.yaml", "pr: 2\nreleasenote: {text: From a map.}\n---\npr: 4\nreleasenote: {do_not_publish: true}\n")
	if got := m.importEdits(); !slices.Equal(got.Carried, []string{"#1: reworded"}) || got.Left != nil {
		t.Errorf("got %+v", got)
	}
	m.regenerate()
	m.wantIn("a rare crash", "Came later.", "From a map.")
}

func TestEditsInAnyTemplate(t *testing.T) {
	each := func(heading, entry string) string {
		return "## {{.Version}}\n{{range .Sections}}\n" + heading + "\n{{range .Entries}}" + entry + "\n{{end}}{{end}}"
	}
	for name, template := range map[string]string{
		"bold titles":    each("**{{.Title}}**\n", "* {{.Summary}} {{.Ref}}"),
		"no numbers":     each("### {{.Title}}\n", "- {{.Summary}}"),
		"number first":   each("### :tada: {{lower .Title}}\n", "- [PR {{.PR}}](https://example.com/pull/{{.PR}}) {{capitalize .Text | markdown | indent 2 | trim}}"),
		"a table":        each("### {{.Title}}\n\n| Change | In |\n|---|---|", "| {{.Summary}} | {{.Ref}} |"),
		"lists in lists": each("- {{.Title}}", "  - {{.Summary}} ({{.Ref}})"),
		"a prefix":       each("{{.Title}}:\n", "- `{{.Kind}}`: {{.Summary}} ({{.Ref}})"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newTeam(t)
			m.style.Template = m.Write("own.tmpl", template)
			m.mustWrite()
			m.edit("Fixed a crash.", "Widgets stay up.", regexp.MustCompile(`.*the first thing.*\n`).FindString(m.Read(changelog)), "")
			want := m.lines()
			if got := m.importEdits(); !slices.Equal(got.Carried, []string{"#1: reworded", "#5: deleted"}) || got.Left != nil {
				t.Errorf("got %+v", got)
			}
			m.regenerate()
			if diff := cmp.Diff(want, m.lines()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTextAfterTheCreditJoinsTheEntry(t *testing.T) {
	m := newTeam(t)
	m.mustWrite()
	m.edit(leak, leak+"  - It was in <main>; ask @dev-b.\n")
	m.importEdits()
	m.regenerate()
	m.wantIn("- Fixed a &lt;leak>.\n  - It was in &lt;main>; ask `@dev-b`. (#2)\n")
}

func TestOtherStyles(t *testing.T) {
	t.Run("links", func(t *testing.T) {
		m := newTeam(t)
		m.GitHub.Repo = "example/widgets"
		m.style.Links = new(true)
		m.mustWrite()
		m.edit("- Fixed a &lt;leak>. ([#2](https://github.com/example/widgets/pull/2))\n", "")
		if got := m.importEdits().Carried; !slices.Equal(got, []string{"#2: deleted"}) {
			t.Errorf("it carried %q", got)
		}
	})
	t.Run("by SIG", func(t *testing.T) {
		m := newTeam(t)
		m.style.GroupBy = "sig"
		m.mustWrite()
		m.edit("Added a flag", "Added an option", leak, "", crash, crash+leak)
		m.importEdits()
		m.regenerate()
		m.wantIn("SIG CLI\n\n- Added an option", "SIG Node\n\n- Added an option", "(#2) [SIG Node]")
	})
	t.Run("a template that lists notes twice", func(t *testing.T) {
		m := newTeam(t)
		list := "{{range .Sections}}{{range .Entries}}* {{.Markdown}}\n{{end}}{{end}}"
		m.style.Template = m.Write("own.tmpl", list+"\n## Again\n\n"+list)
		m.mustWrite()
		m.edit("a crash", "a rare crash")
		if got := m.importEdits().Carried; !slices.Equal(got, []string{"#1: reworded"}) {
			t.Errorf("it carried %q", got)
		}
	})
}

const highlights = ".gatelog/maps/v1.1.0/highlights.md"

func TestProseAboveTheFirstEntryBecomesTheHighlights(t *testing.T) {
	m := newTeam(t)
	m.mustWrite()
	const prose = "Read this\nfirst.\n\n```sh\n# install\n\n- image: v1.2.3\n```\n\n- Resizing (#3)\n"
	m.edit("## v1.1.0\n", "## v1.1.0 - 2026-01-01\n\n"+prose+"\n### Thanks\n\nTo all.\n", leak, leak+"- No pull request did this.\n")
	report := m.importEdits()
	const want = prose + "\n## Thanks\n\nTo all.\n"
	if got := m.Read(highlights); got != want || len(report.Left) != 1 || !strings.HasSuffix(report.Left[0], ": - No pull request did this.") {
		t.Errorf("the highlights are\n%s%q", got, report.Left)
	}
	if again := m.importEdits(); len(again.Carried) > 0 {
		t.Errorf("a second import carried %q", again.Carried)
	}
	before := m.lines()
	m.mustWrite()
	if diff := cmp.Diff(before, m.lines()); diff != "" {
		t.Error(diff)
	}

	m.edit("To all.", "To you.")
	m.importEdits()
	if got := m.Read(highlights); got != strings.Replace(want, "all.", "you.", 1) {
		t.Errorf("the highlights are\n%s", got)
	}
}

func TestProseAndItsFile(t *testing.T) {
	const written = "First line\nsecnd line.\n\n- Last.\n"
	tests := []struct {
		name        string
		edits       []string
		file, want  string
		isLeftAlone bool
	}{
		{"only the draft changed", []string{"secnd", "second", "\n- Last.\n", ""}, written, "First line\nsecond line.\n", false},
		{"the last line deleted", []string{"\n- Last.\n", ""}, written, "First line\nsecnd line.\n", false},
		{"only the file changed", nil, "First line\n2nd line.\n", "First line\n2nd line.\n", false},
		{"new prose, and the file changed", []string{"## v1.1.0\n", "## v1.1.0\n\nNew.\n"}, "Other.\n", "Other.\n", true},
		{"both changed", []string{"Last", "Final"}, written + "- More.\n", written + "- More.\n", true},
	}
	for _, tt := range tests {
		m := newTeam(t)
		m.Write(highlights, written)
		m.mustWrite()
		m.edit(tt.edits...)
		m.Write(highlights, tt.file)
		left := strings.Join(m.importEdits().Left, "\n")
		if got := m.Read(highlights); got != tt.want || (left != "") != tt.isLeftAlone {
			t.Errorf("%s: the file holds %q, want %q%s", tt.name, got, tt.want, left)
		}
	}
}

func TestProseThatAllReleasesShareIsNotChanged(t *testing.T) {
	m := newTeam(t)
	m.Write(".gatelog/maps/known-issues.md", "- Slow.\n")
	m.mustWrite()
	m.edit("- Slow.", "- Slow at times (#1)")
	m.importEdits()
	m.regenerate()
	m.wantIn("Known Issues\n\n- Slow at times (#1)\n")
	if got := m.Read(".gatelog/maps/known-issues.md"); got != "- Slow.\n" {
		t.Errorf("it holds %q", got)
	}
}

func TestAnotherReferenceDropsNoNote(t *testing.T) {
	m := newTeam(t)
	m.mustWrite()
	m.edit("[SIG Node]", "[SIG Node] Reported in (#77).", "(#2)", "(#2) See (#78)")
	if got := m.importEdits().Carried; !slices.Equal(got, []string{"#1: reworded", "#2: reworded"}) {
		t.Errorf("it carried %q", got)
	}
	m.regenerate()
	m.wantIn("Reported in (#77). (#1)", "See (#78) (#2)")
}

func TestWhatCannotBeCarriedIsNamed(t *testing.T) {
	m := newTeam(t)
	m.mustWrite()
	m.edit("a crash", "a rare crash", "v1.1.0\n\n#### Removed", "v1.1.0 (safer)\n\n#### Removed", leak, leak+"- Elsewhere. (#99)\n")
	report := m.importEdits()
	if left := strings.Join(report.Left, "\n"); len(report.Left) != 2 || !strings.Contains(left, "v1.1.0 (safer)") || !strings.Contains(left, "Elsewhere. (#99)") {
		t.Errorf("it left %s", left)
	}
}

func TestTheFileNamesTheRelease(t *testing.T) {
	m := newTeam(t)
	m.mustWrite()
	m.edit("## v1.1.0\n", "## 1.1.0\n\nProse.\n")
	m.request.Version = ""
	m.importEdits()
	if got := m.Read(highlights); got != "Prose.\n" {
		t.Errorf("the highlights are %q", got)
	}
}

func TestASectionWithNoStampIsNotImported(t *testing.T) {
	for _, text := range []string{"# Read me\n\nText.\n", "## v1.0.0\n\n- Old. (#1)\n", "## v1.1.0\n\n- By hand. (#1)\n"} {
		m := newTeam(t)
		_, err := carry.Import(t.Context(), m.Project.Project, carry.Request{Request: m.request, Changelog: release.Target{Path: m.Write("other.md", text)}})
		if !errors.Is(err, carry.ErrNoSection) {
			t.Errorf("%q: got %v", text, err)
		}
		if _, err := os.Stat(filepath.Join(m.Folder.Root, ".gatelog")); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q: it wrote maps (%v)", text, err)
		}
	}
}

func TestEditsOfTitlesSurviveARoundTrip(t *testing.T) {
	const (
		scoped = "- api: Add it (#9)\n"
		folded = "- Stop it (#10, #11)\n"
		bumped = "- Bump a from 1 to 3 (#12, #13)\n"
	)
	tests := []struct {
		name, groupBy string
		edits         []string
	}{
		{name: "nothing"},
		{name: "a scoped entry reworded", edits: []string{"Add it", "Add more"}},
		{name: "a scope dropped", edits: []string{"api: Add it", "Add it"}},
		{name: "a folded entry reworded", edits: []string{"Stop it", "Stop all"}},
		{name: "a folded entry deleted", edits: []string{folded, ""}},
		{name: "one credit dropped", edits: []string{"#12, #13", "#13"}},
		{name: "a folded entry split", edits: []string{bumped, "- Bump a (#12)\n- Bump it again (#13)\n"}},
		{name: "entries joined", edits: []string{scoped, "", "#10, #11", "#9, #10, #11"}},
		{name: "a commit reworded", edits: []string{"Pushed", "Pushed by hand"}},
		{name: "moved to another scope", groupBy: "scope,kind", edits: []string{folded, "", "- Add it (#9)\n", "- Add it (#9)\n" + folded}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			m := newTeam(t)
			for i, subject := range []string{"feat(api): add it", "fix: stop it", "fix: stop it", "Bump a from 1 to 2", "Bump a from 2 to 3"} {
				testrepo.Git(t, m.Folder.Root, "commit", "-q", "--allow-empty", "-m", fmt.Sprintf("%s (#%d)", subject, 9+i))
			}
			testrepo.Git(t, m.Folder.Root, "commit", "-q", "--allow-empty", "-m", "Pushed", "--author", "A <dev-a@users.noreply.github.com>")
			m.request.NotesFrom = []string{"titles"}
			m.request.Contributors = true
			m.style.GroupBy = tt.groupBy
			m.mustWrite()
			m.edit(tt.edits...)
			want := m.lines()
			if report := m.importEdits(); report.Left != nil || (tt.edits == nil) != (report.Carried == nil) {
				t.Errorf("it carried %q%s", report.Carried, report.Left)
			}
			m.regenerate()
			if diff := cmp.Diff(want, m.lines()); diff != "" {
				t.Error(diff)
			}
		})
	}
}
