package review_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/review"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

const (
	mapsDir    = ".gatelog/maps"
	mapFile    = mapsDir + "/pr-1-map.yaml"
	recordFile = mapsDir + "/reviewed/pr-1.json"
)

// fixture is a release in which #1 and #2 have notes, and #3 says NONE.
type fixture struct {
	*testproject.Project
	t       *testing.T
	server  *fakegithub.Server
	commits map[int]string
	request review.Request
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	var history testrepo.Builder
	marks := []testrepo.Mark{history.Commit("Start", nil)}
	history.Tag("v1.0.0", marks[0])
	for number := 1; number <= 3; number++ {
		marks = append(marks, history.Commit(fmt.Sprintf("Work (#%d)", number), nil, marks[number-1]))
	}
	f := &fixture{Project: testproject.Build(t, &history), t: t, server: fakegithub.Start(fakegithub.Options{}), commits: map[int]string{}}
	t.Cleanup(f.server.Close)
	for number, mark := range marks {
		f.commits[number] = history.ID(mark)
	}
	f.GitHub = hosting.Settings{Repo: fakegithub.Repo, Token: "x", APIURL: f.server.URL}
	f.request.Range = "v1.0.0..HEAD"
	f.request.Pulls.Refresh = true // Authors change their notes between one sitting and the next.
	f.authorWrites(1, says("Fixed a leak."), "kind/bug", "sig/node")
	f.authorWrites(2, says("Added a flag."), "sig/cli")
	f.authorWrites(3, says("NONE"))
	return f
}

func says(note string) string { return "```release-note\n" + note + "\n```\n" }

func (f *fixture) authorWrites(number int, body string, labels ...string) {
	pr := changelog.PullRequest{Number: number, Author: "dev-a", Body: body, Labels: labels, MergeCommit: f.commits[number]}
	f.server.Put(fakegithub.Pull{PullRequest: pr})
}

// start begins a sitting, and stops the test unless exactly those pull requests await review.
func (f *fixture) start(pending ...int) *review.Session {
	f.t.Helper()
	s, err := review.Start(f.t.Context(), f.Project.Project, f.request)
	f.must(err)
	var got []int
	for _, item := range s.Pending {
		got = append(got, item.Number)
	}
	if !slices.Equal(got, pending) {
		f.t.Fatalf("pending are %v, want %v", got, pending)
	}
	return s
}

// acceptFirst is a sitting in which #1 is accepted, and #2 is not reached.
func (f *fixture) acceptFirst() {
	f.t.Helper()
	s := f.start(1, 2)
	f.must(s.Accept(s.Pending[0]))
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// written lists the files that the review has added to the working tree.
func (f *fixture) written() string { return testrepo.Git(f.t, f.Folder.Root, "ls-files", "--others") }

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// replacing returns an editor that changes some text of the form.
func replacing(from, to string) func(string) error {
	return func(file string) error {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		return os.WriteFile(file, []byte(strings.Replace(string(text), from, to, 1)), 0o600)
	}
}

func TestWhatIsPublishedIsPending(t *testing.T) {
	f := newFixture(t)
	f.start(1, 2)
	f.Write(mapFile, "{pr: 1, releasenote: {do_not_publish: true}}\n---\n{pr: 3, releasenote: {text: Sped it up., do_not_publish: false}}")
	f.start(2, 3)
}

func TestASIGSeesOnlyItsOwnNotes(t *testing.T) {
	f := newFixture(t)
	for _, sig := range []string{"cli", "sig/CLI"} {
		f.request.SIG = sig
		f.start(2)
	}
	f.Write(mapFile, "{pr: 1, releasenote: {sigs: [cli]}}")
	f.start(1, 2)
}

func TestANewNoteIsShownBesideWhatItsAuthorWrote(t *testing.T) {
	f := newFixture(t)
	f.Write(mapFile, "{pr: 1, releasenote: {text: Plugged a leak., action_required: true}}")
	s := f.start(1, 2)
	notes, diff := s.Show(s.Pending[0])
	if want := "Plugged a leak.\nkinds: bug\nsigs: node\naction required\n"; notes != want {
		t.Errorf("got %q, want %q", notes, want)
	}
	wantIn(t, diff, "--- as written\n+++ as edited", "-Fixed a leak.\n+Plugged a leak.")
	if _, diff := s.Show(s.Pending[1]); diff != "" {
		t.Errorf("a note with no edit has a diff:\n%s", diff)
	}
}

func TestFindingsAreThoseOfTheItem(t *testing.T) {
	s := newFixture(t).start(1, 2)
	if found := s.Findings(s.Pending[0]); len(found) > 0 {
		t.Errorf("#1 has findings: %+v", found)
	}
	wantIn(t, lint.Text(s.Findings(s.Pending[1]), false), "#2: warning: the note has no kind")
}

func TestAcceptWritesOnlyARecord(t *testing.T) {
	f := newFixture(t)
	f.acceptFirst()
	if got := f.written(); got != recordFile {
		t.Errorf("the review wrote %q", got)
	}
	f.start(2)
}

func TestTheFolderOfMapsMayBeNew(t *testing.T) {
	f := newFixture(t)
	f.request.Maps = []string{filepath.Join(f.Folder.Root, "edits")}
	f.acceptFirst()
	wantIn(t, f.Read("edits/reviewed/pr-1.json"), "Fixed a leak.")
}

func TestDropTakesTheNoteOut(t *testing.T) {
	f := newFixture(t)
	s := f.start(1, 2)
	f.must(s.Drop(s.Pending[0]))
	wantIn(t, f.Read(mapFile), "do_not_publish: true")
	wantIn(t, f.Read(recordFile), "Fixed a leak.", `"published": []`)
	f.start(2)

	f.must(os.Remove(filepath.Join(f.Folder.Root, mapFile)))
	f.start(1, 2)
}

func TestEditSavesAMapAndCountsAsAReview(t *testing.T) {
	f := newFixture(t)
	f.request.Editor = replacing("Added", "Introduced")
	s := f.start(1, 2)
	f.must(s.Edit(s.Pending[1]))
	if notes, _ := s.Show(s.Pending[1]); notes != "Introduced a flag.\nkinds: \nsigs: cli\n" {
		t.Errorf("the note is now %q", notes)
	}
	f.start(1)
}

func TestAnItemCanBeAnsweredAgainAfterAFailedEdit(t *testing.T) {
	crash := errors.New("the editor crashed")
	f := newFixture(t)
	f.request.Editor = func(string) error { return crash }
	s := f.start(1, 2)
	if err := s.Edit(s.Pending[0]); !errors.Is(err, crash) {
		t.Errorf("got %v", err)
	}
	f.start(1, 2)
	f.must(s.Accept(s.Pending[0]))
	f.start(2)
}

func TestANoteThatItsAuthorChangesComesBack(t *testing.T) {
	for want, c := range map[string]struct{ note, labels string }{
		"+Fixed two leaks.": {"Fixed two leaks.", "kind/bug sig/node"},
		"+kinds: feature":   {"Fixed a leak.", "kind/feature sig/node"},
		"+sigs: apps, node": {"Fixed a leak.", "kind/bug sig/node sig/apps"},
		"+action required":  {"Fixed a leak.", "kind/bug sig/node release-note-action-required"},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFixture(t)
			f.acceptFirst()
			f.authorWrites(1, says(c.note), strings.Fields(c.labels)...)
			s := f.start(1, 2)
			_, diff := s.Show(s.Pending[0])
			wantIn(t, diff, "--- as written at the last review", want)
		})
	}
}

func TestAChangeOutsideTheNoteDoesNotBringItBack(t *testing.T) {
	f := newFixture(t)
	f.acceptFirst()
	f.authorWrites(1, "Please review.\n"+says("Fixed a leak."), "kind/bug", "sig/node", "approved")
	f.start(2)
}

func TestANoteThatAMapChangesComesBack(t *testing.T) {
	f := newFixture(t)
	f.acceptFirst()
	f.Write(mapFile, "{pr: 1, releasenote: {text: Plugged a leak.}}")
	s := f.start(1, 2)
	_, diff := s.Show(s.Pending[0])
	wantIn(t, diff, "--- at the last review\n+++ now", "-Fixed a leak.\n+Plugged a leak.")
}

func TestAcceptBringsAStaleMapUpToDate(t *testing.T) {
	f := newFixture(t)
	f.request.Editor = replacing("Fixed", "Plugged")
	s := f.start(1, 2)
	f.must(s.Edit(s.Pending[0]))

	// The map hides the author's change, so only the record of what was written can bring the note back.
	f.authorWrites(1, says("Fixed two leaks."), "kind/bug", "sig/node")
	s = f.start(1, 2)
	item := s.Pending[0]
	wantIn(t, lint.Text(s.Findings(item), false), "[stale-map]")
	f.must(s.Accept(item))
	wantIn(t, f.Read(mapFile), "Plugged a leak.", "Fixed two leaks.")
	if found := f.start(2).Findings(item); len(found) > 0 {
		t.Errorf("findings are left: %+v", found)
	}
}

func TestARecordThatCannotBeReadStopsTheReview(t *testing.T) {
	for record, want := range map[string]string{
		"<<<<<<< ours\n{}":     "delete the file to review #1 again",
		`{"schemaVersion": 2}`: "schemaVersion is 2, and this gatelog reads 1",
	} {
		f := newFixture(t)
		f.Write(recordFile, record)
		_, err := review.Start(t.Context(), f.Project.Project, f.request)
		if err == nil {
			t.Fatalf("%s was read", record)
		}
		wantIn(t, err.Error(), "pr-1.json", want)
	}
}
