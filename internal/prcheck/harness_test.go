package prcheck_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/prcheck"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// says returns a description with a kind and one note.
func says(note string) string { return "/kind feature\n```release-note\n" + note + "\n```\n" }

var aNote = says("Added a flag.")

// features returns a file that declares WidgetCache on line 6, below a comment.
func features(comment, entry string) string {
	return `package features

var gates = map[Feature]FeatureSpec{
	// owner: @dev-a
	// ` + comment + `
	"WidgetCache": {` + entry + `},
}
`
}

const kep = "kep: https://kep.k8s.io/1"

var (
	atAlpha = testrepo.Files{"features.go": features(kep, "Default: false, PreRelease: Alpha")}
	atBeta  = testrepo.Files{"features.go": features(kep, "Default: true, PreRelease: Beta")}
)

// fixture is a clone that has main checked out, and a commit on top of it that no branch holds.
type fixture struct {
	*testproject.Project
	t          *testing.T
	server     *fakegithub.Server
	base, head string
}

// newFixture gives main some files, and the commit on top of it some changes.
func newFixture(t *testing.T, files, changes testrepo.Files) *fixture {
	t.Helper()
	var history testrepo.Builder
	base := history.Commit("Start", files)
	head := history.Commit("Work", changes, base)
	root := history.Build(t).Root
	testrepo.Git(t, root, "reset", "-q", "--hard", history.ID(base))
	f := open(t, root)
	f.base = history.ID(base)
	f.head = history.ID(head)
	return f
}

// open hides the working tree's config while the project opens, since the helper insists on a sound one.
func open(t *testing.T, root string) *fixture {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	testrepo.Git(t, root, "rm", "-q", "--ignore-unmatch", config.FileName)
	f := &fixture{Project: testproject.Open(t, root), t: t}
	testrepo.Git(t, root, "reset", "-q", "--hard")
	f.serve(fakegithub.Options{})
	return f
}

// serve points the project at a new, empty GitHub.
func (f *fixture) serve(o fakegithub.Options) {
	f.server = fakegithub.Start(o)
	f.t.Cleanup(f.server.Close)
	f.GitHub = hosting.Settings{Repo: fakegithub.Repo, Token: "x", APIURL: f.server.URL}
}

// propose opens #7 for the fixture's commit, or changes its description.
func (f *fixture) propose(body string) {
	pr := changelog.PullRequest{Number: 7, Author: "dev-a", Body: body, BaseBranch: "main", Unmerged: true}
	f.server.Put(fakegithub.Pull{PullRequest: pr, BaseSHA: f.base, HeadSHA: f.head})
}

// describe returns a request for a description that is in a file, outside the working tree.
func (f *fixture) describe(body string) prcheck.Request {
	return prcheck.Request{BodyFile: f.tempFile(body)}
}

func (f *fixture) tempFile(text string) string {
	f.t.Helper()
	file := filepath.Join(f.t.TempDir(), "file")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		f.t.Fatal(err)
	}
	return file
}

func (f *fixture) try(r prcheck.Request) (prcheck.Result, error) {
	return prcheck.Run(f.t.Context(), f.Project.Project, r)
}

// check wants exactly those findings, each written as its place and its rule.
func (f *fixture) check(r prcheck.Request, findings ...string) prcheck.Result {
	f.t.Helper()
	result, err := f.try(r)
	if err != nil {
		f.t.Fatal(err)
	}
	wantFindings(f.t, result.Report, findings...)
	return result
}

func wantFindings(t *testing.T, report lint.Report, want ...string) {
	t.Helper()
	var got []string
	for _, f := range report.Findings {
		got = append(got, strings.TrimSpace(f.Where()+" "+f.Rule))
	}
	if !slices.Equal(got, want) {
		t.Errorf("want the findings %q, got:\n%s", want, lint.Text(report.Findings, false))
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// refusesToken is a GitHub out of reach. The client gives up on it without retrying.
var refusesToken = fakegithub.Options{Fault: func(_ int, w http.ResponseWriter, _ *http.Request) bool {
	http.Error(w, `{"message": "Bad credentials"}`, http.StatusUnauthorized)
	return true
}}
