package compat_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/release/compat"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// widgets opens this history, in which #4 adds a gate and a dependency. The
// branch release-1.1 is only the remote's, as it is in a fresh clone.
//
//	v1.0.0 ── #1 v1.1.0 ── #4 v1.2.0 ── #5                   main
//	             └── #2 v1.1.1 ── #3 v1.1.2 ── #6            release-1.1
func widgets(t *testing.T) *testproject.Project {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	var history testrepo.Builder
	merges := map[int]testrepo.Mark{0: history.Commit("Start", testrepo.Files{
		".gatelog.yaml": "gates: {registry: gates.yaml}\n",
		"gates.yaml":    "schemaVersion: 1\ngates: []\n",
		"go.mod":        "module example.com/widgets\n",
	})}
	land := func(number, after int, files testrepo.Files) {
		merges[number] = history.Commit(fmt.Sprintf("Work (#%d)", number), files, merges[after])
	}
	land(1, 0, nil)
	land(2, 1, nil)
	land(3, 2, nil)
	land(6, 3, nil)
	land(4, 1, testrepo.Files{
		"gates.yaml": "schemaVersion: 1\ngates: [{name: WidgetCache, specs: [{stage: Alpha}]}]\n",
		"go.mod":     "module example.com/widgets\n\nrequire example.com/gears v1.0.0\n",
	})
	land(5, 4, nil)
	for tag, number := range map[string]int{"v1.0.0": 0, "v1.1.0": 1, "v1.1.1": 2, "v1.1.2": 3, "v1.2.0": 4} {
		history.Tag(tag, merges[number])
	}
	p := testproject.Build(t, &history)
	testrepo.Git(t, p.Folder.Root, "update-ref", "refs/remotes/origin/release-1.1", history.ID(merges[6]))

	server := fakegithub.Start(fakegithub.Options{})
	t.Cleanup(server.Close)
	for number := 1; number <= 6; number++ {
		server.Put(fakegithub.Pull{PullRequest: changelog.PullRequest{
			Number:      number,
			Author:      "dev-a",
			Labels:      []string{"kind/bug"},
			Body:        fmt.Sprintf("```release-note\nFixed leak %d.\n```", number),
			MergeCommit: history.ID(merges[number]),
		}})
	}
	p.GitHub = hosting.Settings{Repo: fakegithub.Repo, Token: "x", APIURL: server.URL}
	return p
}

// generate returns the text of a run. It uses the default template unless the request has another.
func generate(t *testing.T, p *testproject.Project, r compat.Request) string {
	t.Helper()
	r.Template = cmp.Or(r.Template, compat.DefaultTemplate)
	change, err := compat.Run(t.Context(), p.Project, r)
	if err != nil {
		t.Fatal(err)
	}
	return string(change.New)
}

var leakNumber = regexp.MustCompile(`leak (\d+)`)

// span returns the two ends that a run names, and the pull requests between them.
func span(t *testing.T, p *testproject.Project, r compat.Request) string {
	t.Helper()
	r.Template = "go-template:inline:{{.PreviousRevision}}..{{.CurrentRevision}}\n{{.Notes}}"
	ends, notes, _ := strings.Cut(generate(t, p, r), "\n")
	for _, match := range leakNumber.FindAllStringSubmatch(notes, -1) {
		ends += " #" + match[1]
	}
	return ends
}

func TestEachModeDiscoversItsRange(t *testing.T) {
	p := widgets(t)
	tried := map[string]bool{}
	for _, c := range []struct{ mode, branch, want string }{
		{"mergebase-to-latest", "", "v1.2.0..HEAD #5"},
		{"mergebase-to-latest", "main", "v1.2.0..main #5"},
		{"minor-to-minor", "", "v1.1.0..v1.2.0 #4"},
		{"patch-to-patch", "release-1.1", "v1.1.1..v1.1.2 #3"},
		{"patch-to-patch", "v1.1.1", "v1.1.0..v1.1.1 #2"},
		{"patch-to-latest", "release-1.1", "v1.1.2..release-1.1 #6"},
		{"patch-to-latest", "main", "v1.2.0..main #5"},
	} {
		tried[c.mode] = true
		if got := span(t, p, compat.Request{Discover: c.mode, Branch: c.branch}); got != c.want {
			t.Errorf("%s on %q: got %q, want %q", c.mode, c.branch, got, c.want)
		}
	}
	for _, mode := range compat.Modes() {
		if !tried[mode] {
			t.Errorf("no case tries %s", mode)
		}
	}
}

func TestAModeThatTheTagsDoNotFit(t *testing.T) {
	for tag, modes := range map[string][]string{
		"no-version": compat.Modes(),
		"v1.0.0":     {"minor-to-minor", "patch-to-patch"},
		"v1.0.1":     {"patch-to-patch"},
	} {
		var history testrepo.Builder
		history.Tag(tag, history.Commit("Start", nil))
		p := testproject.Build(t, &history)
		for _, mode := range modes {
			if _, err := compat.Run(t.Context(), p.Project, compat.Request{Discover: mode}); !errors.Is(err, compat.ErrNoRange) {
				t.Errorf("%s with only the tag %s: got %v", mode, tag, err)
			}
		}
	}
}

func TestPatchToPatchDoesNotReachBackToAnotherMinor(t *testing.T) {
	request := compat.Request{Discover: "patch-to-patch", Branch: "main"}
	if _, err := compat.Run(t.Context(), widgets(t).Project, request); !errors.Is(err, compat.ErrNoRange) {
		t.Errorf("got %v", err)
	}
}

func TestDiscoveryNamesABranchThatIsMissing(t *testing.T) {
	request := compat.Request{Discover: "patch-to-latest", Branch: "release-9.9"}
	_, err := compat.Run(t.Context(), widgets(t).Project, request)
	if err == nil || !strings.Contains(err.Error(), "release-9.9") {
		t.Errorf("got %v", err)
	}
}

func TestTheEndsThatAreGiven(t *testing.T) {
	p := widgets(t)
	commit := func(tag string) string { return testrepo.Git(t, p.Folder.Root, "rev-parse", tag) }
	for want, request := range map[string]compat.Request{
		"v1.0.0..v1.2.0 #1 #4": {StartRev: "v1.0.0", EndRev: "v1.2.0", Branch: "release-1.1"},
		"v1.2.0.. #5":          {StartRev: "v1.2.0"},
		"v1.1.1.. #3 #6":       {StartRev: "v1.1.1", Branch: "release-1.1"},
		"old..new #2":          {StartRev: "old", EndRev: "new", StartSHA: commit("v1.1.0"), EndSHA: commit("v1.1.1")},
	} {
		if got := span(t, p, request); got != want {
			t.Errorf("%+v: got %q, want %q", request, got, want)
		}
	}
}

func TestThereMustBeAClone(t *testing.T) {
	p := testproject.Open(t, t.TempDir())
	if _, err := compat.Run(t.Context(), p.Project, compat.Request{}); !errors.Is(err, compat.ErrNoClone) {
		t.Errorf("got %v", err)
	}
}

func TestTheDefaultOutputHasOnlyTheNotes(t *testing.T) {
	got := generate(t, widgets(t), compat.Request{Discover: "minor-to-minor"})
	const want = "## Changes by Kind\n\n### Bug or Regression\n\n- Fixed leak 4. (#4, @dev-a)\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatEachOptionAdds(t *testing.T) {
	const own = "go-template:inline:Ours."
	p := widgets(t)
	tars := filepath.Dir(p.Write("dist/widgets-client.tar.gz", "content"))
	edits := filepath.Dir(p.Write("edits/map.yaml", "{pr: 4, releasenote: {text: Plugged it.}}"))
	for want, request := range map[string]compat.Request{
		"[#4](https://github.com/example/widgets/pull/4)": {Links: true},
		"- [Changes by Kind](#changes-by-kind)":           {TOC: true},
		"WidgetCache":                                     {Gates: true},
		"example.com/gears":                               {Dependencies: true},
		"Plugged it.":                                     {Maps: []string{edits}},
		"Ours.\n\n## Feature Gates":                       {Template: own, Gates: true},
		"Ours.\n\n## Dependencies":                        {Template: own, Dependencies: true},
		"https://dl.k8s.io/v1.2.0/widgets-client.tar.gz":  {Tars: tars},
		"https://dl.k8s.io/v1.2.0/":                       {Tars: tars, Bucket: "gs://kubernetes-release"},
		"https://storage.googleapis.com/widgets/v1.2.0/":  {Tars: tars, Bucket: "gs://widgets"},
	} {
		request.Discover = "minor-to-minor"
		if got := generate(t, p, request); !strings.Contains(got, want) {
			t.Errorf("%+v: want %q in:\n%s", request, want, got)
		}
	}
}

func TestJSONAddsToTheFileOfAnEarlierRunWithoutWritingIt(t *testing.T) {
	const earlier = `{"1": {"text": "Fixed leak 1."}}`
	p := widgets(t)
	output := p.Write("notes.json", earlier)
	text := generate(t, p, compat.Request{Discover: "minor-to-minor", JSON: true, Output: output})
	const want = "1: Fixed leak 1.; 4: Fixed leak 4."
	if got := textsIn(t, []byte(text)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := p.Read("notes.json"); got != earlier {
		t.Errorf("the file now holds %s", got)
	}
}

// textsIn returns the text of each note in a JSON file, after its number.
func textsIn(t *testing.T, file []byte) string {
	t.Helper()
	var notes map[string]struct{ Text string }
	if err := json.Unmarshal(file, &notes); err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, number := range slices.Sorted(maps.Keys(notes)) {
		texts = append(texts, number+": "+notes[number].Text)
	}
	return strings.Join(texts, "; ")
}

func TestTheMergeBaseLeadsToTheNextReleaseBranch(t *testing.T) {
	p := widgets(t)
	testrepo.Git(t, p.Folder.Root, "update-ref", "refs/remotes/origin/release-1.3", "v1.2.0")
	if got := span(t, p, compat.Request{Discover: "mergebase-to-latest", Branch: "main"}); got != "v1.2.0..release-1.3" {
		t.Errorf("got %q", got)
	}
}
