package edit_test

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/notes/edit"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

const (
	description = "```release-note\nFixed a leak.\n```"
	mapFile     = ".gatelog/maps/pr-1-map.yaml"
)

// fixture is a project whose GitHub has #1, and #2, which is a backport of it.
type fixture struct {
	*testproject.Project
	t *testing.T
}

func newFixture(t *testing.T, o fakegithub.Options) fixture {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	var history testrepo.Builder
	history.Commit("Start", nil)
	p := testproject.Build(t, &history)
	server := fakegithub.Start(o,
		fakegithub.Pull{PullRequest: changelog.PullRequest{Number: 1, Author: "dev-a", Body: description, Labels: []string{"kind/bug"}}},
		fakegithub.Pull{PullRequest: changelog.PullRequest{Number: 2, Author: "dev-b", Body: "Cherry pick of #1"}},
	)
	t.Cleanup(server.Close)
	p.GitHub = hosting.Settings{Repo: fakegithub.Repo, Token: "x", APIURL: server.URL}
	return fixture{Project: p, t: t}
}

// outOfReach refuses the token, since the client gives up on that without retrying.
var outOfReach = fakegithub.Options{Fault: func(_ int, w http.ResponseWriter, _ *http.Request) bool {
	http.Error(w, `{"message": "Bad credentials"}`, http.StatusUnauthorized)
	return true
}}

// try edits #1, unless the request names another.
func (f fixture) try(r edit.Request) error {
	r.PR = cmp.Or(r.PR, 1)
	return edit.Note(f.t.Context(), f.Project.Project, r)
}

func (f fixture) edit(r edit.Request) {
	f.t.Helper()
	if err := f.try(r); err != nil {
		f.t.Fatal(err)
	}
}

// saved returns the one map of #1.
func (f fixture) saved() maps.Map {
	f.t.Helper()
	found, _, err := maps.Parse(mapFile, []byte(f.Read(mapFile)))
	if err != nil || len(found) != 1 {
		f.t.Fatalf("want one map, got %+v and %v", found, err)
	}
	return found[0]
}

func (f fixture) wantNoMaps() {
	f.t.Helper()
	if changed := testrepo.Git(f.t, f.Folder.Root, "status", "--porcelain"); changed != "" {
		f.t.Errorf("want nothing written, got %s", changed)
	}
}

func wantIn(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("want %q in:\n%s", part, text)
	}
}

var withoutBody = cmpopts.IgnoreFields(changelog.Edit{}, "Body")

var newText = maps.Fields{Text: new("Plugged a leak.")}

func TestFieldsAreSavedWithTheDescription(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	f.edit(edit.Request{Fields: newText})
	want := changelog.Edit{PR: 1, Text: newText.Text}
	if diff := gocmp.Diff(want, f.saved().Edit, withoutBody); diff != "" {
		t.Error(diff)
	}
	if got := f.saved().Body; got != description {
		t.Errorf("the map records %q", got)
	}
}

func TestFieldsLeaveTheRestOfAMapAlone(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	f.Write(mapFile, "# Agreed with dev-b.\npr: 1\nreleasenote:\n  sigs: [node]\n")
	f.edit(edit.Request{Fields: newText})
	want := changelog.Edit{PR: 1, Text: newText.Text, SIGs: &[]string{"node"}}
	if diff := gocmp.Diff(want, f.saved().Edit, withoutBody); diff != "" {
		t.Error(diff)
	}
	wantIn(t, f.Read(mapFile), "# Agreed with dev-b.")
}

func TestOnlyAnUnknownKindIsWarnedOf(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	f.edit(edit.Request{Fields: maps.Fields{Kinds: &[]string{"bug", "featrue"}}})
	wantIn(t, f.Logged(), `warning: "featrue" is not a known kind, so it gets a section of its own; did you mean feature?`)
	if strings.Count(f.Logged(), "warning:") != 1 {
		t.Errorf("want one warning, got:\n%s", f.Logged())
	}
	wantIn(t, f.Read(mapFile), "featrue")
}

func TestTheMapGoesToTheLastFolderWhichMayBeNew(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	f.edit(edit.Request{Fields: newText, Maps: []string{t.TempDir(), filepath.Join(f.Folder.Root, "edits")}})
	wantIn(t, f.Read("edits/pr-1-map.yaml"), "Plugged a leak.")
}

func TestTheConfigsFolderMayDependOnTheRelease(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	f.Config.Changelog.Maps = "maps/{minor}"
	if err := f.try(edit.Request{Fields: newText}); !errors.Is(err, maps.ErrNoRelease) {
		t.Errorf("with no release, got %v", err)
	}
	f.Config.Release = "v1.1.0"
	f.edit(edit.Request{Fields: newText})
	wantIn(t, f.Read("maps/1.1/pr-1-map.yaml"), "Plugged a leak.")
	f.edit(edit.Request{Fields: newText, Release: "v1.2.0"})
	wantIn(t, f.Read("maps/1.2/pr-1-map.yaml"), "Plugged a leak.")
}

func TestAPullRequestThatDoesNotExistGetsNoMap(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	if err := f.try(edit.Request{Ref: changelog.Ref{PR: 9}, Fields: newText}); !errors.Is(err, github.ErrNoSuchPull) {
		t.Errorf("got %v", err)
	}
	f.wantNoMaps()
}

func TestAnInterruptedEditSavesNothing(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := edit.Note(ctx, f.Project.Project, edit.Request{Ref: changelog.Ref{PR: 1}, Fields: newText}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	f.wantNoMaps()
}

func TestFieldsAreSavedWithGitHubOutOfReach(t *testing.T) {
	f := newFixture(t, outOfReach)
	f.edit(edit.Request{Fields: newText})
	if diff := gocmp.Diff(changelog.Edit{PR: 1, Text: newText.Text}, f.saved().Edit, withoutBody); diff != "" {
		t.Error(diff)
	}
	wantIn(t, f.Logged(), "warning: the map will not record the author's note")
}

func TestARecordedDescriptionOutlivesAnEditWithNoGitHub(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	f.edit(edit.Request{Fields: maps.Fields{ActionRequired: new(true)}})
	f.GitHub.Repo = ""
	f.edit(edit.Request{Fields: newText})
	wantIn(t, f.Logged(), hosting.ErrNoRemote.Error())
	if got := f.saved().Body; got != description {
		t.Errorf("the map records %q", got)
	}
}
