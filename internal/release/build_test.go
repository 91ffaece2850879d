package release_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// world is a main and a release branch on which pull requests land.
type world struct {
	testrepo.Builder
	tips  map[string]testrepo.Mark
	pulls []changelog.PullRequest
	// commits are, by pull request, those that GitHub links to it, its merge commit last.
	commits map[int][]testrepo.Mark
}

func newWorld() *world {
	w := &world{commits: map[int][]testrepo.Mark{}}
	start := w.Commit("Start", nil)
	w.tips = map[string]testrepo.Mark{"main": start, "release-1.0": start}
	return w
}

// land merges a pull request. The style "sync" merges main.
func (w *world) land(base, style, body string) int {
	number, tip := len(w.pulls)+1, w.tips[base]
	pr := changelog.PullRequest{Number: number, Body: body, Author: "dev-a", Branch: "topic", BaseBranch: base}
	subject := fmt.Sprintf("Merge pull request #%d from dev-a/topic", number)
	var marks []testrepo.Mark
	switch style {
	case "merge": // of a commit that was picked from #1
		marks = append(marks, w.Commit(subject, nil, tip, w.Commit("Work (#1)", nil, tip)))
	case "reworded":
		marks = append(marks, w.Commit("Bring in the work", nil, tip, w.Commit("Work", nil, tip)))
	case "squash":
		marks = append(marks, w.Commit(fmt.Sprintf("Work (#1) (#%d)", number), nil, tip))
	case "rebase":
		marks = append(marks, w.Commit("First half", nil, tip))
		marks = append(marks, w.Commit("Fix an issue (#900)", nil, marks[0]))
	case "sync":
		pr.Branch = "main"
		marks = append(marks, w.Commit(subject, nil, tip, w.tips["main"]))
	}
	w.tips[base] = marks[len(marks)-1]
	w.commits[number] = marks
	w.pulls = append(w.pulls, pr)
	return number
}

// release returns the release as GitHub gives it, having checked that the file
// that it saves gives the same.
func (w *world) release(t *testing.T, from, to testrepo.Mark) *release.Result {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	p := testproject.Open(t, w.Build(t).Root)
	defer p.Folder.Close()
	server := fakegithub.Start(fakegithub.Options{})
	defer server.Close()
	for _, pr := range w.pulls {
		pull := fakegithub.Pull{PullRequest: pr}
		for _, mark := range w.commits[pr.Number] {
			pull.MergeCommit = w.ID(mark)
			pull.Commits = append(pull.Commits, w.ID(mark))
		}
		server.Put(pull)
	}
	p.GitHub = hosting.Settings{Repo: fakegithub.Repo, Token: "x", APIURL: server.URL}
	build := func(source pulls.Options) *release.Result {
		request := release.Request{NotesFrom: []string{changelog.FromBlocks}, Range: w.ID(from) + ".." + w.ID(to), Pulls: source, SkipGates: true, SkipDependencies: true}
		result, err := release.Build(t.Context(), p.Project, request)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	online := build(pulls.Options{})
	saved, err := online.Landed.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	offline := build(pulls.Options{File: p.Write("saved.jsonl", string(saved))})
	if diff := cmp.Diff(online.Release, offline.Release); diff != "" {
		t.Errorf("the saved file gives another release:\n%s", diff)
	}
	return online
}

func TestEveryPullRequestIsAccountedForOnce(outer *testing.T) {
	property.Check(outer, 60, func(t *rapid.T) {
		w := newWorld()
		reached := map[string][]int{}
		from, before := w.tips["main"], []int{}
		sync := func() { reached["release-1.0"] = slices.Concat(reached["release-1.0"], reached["main"]) }
		for range rapid.IntRange(1, 25).Draw(t, "events") {
			base := rapid.SampledFrom([]string{"main", "release-1.0"}).Draw(t, "base")
			other := rapid.IntRange(1, len(w.pulls)+1).Draw(t, "other")
			const note = "\n```release-note\nA change.\n```"
			body := rapid.SampledFrom([]string{note, "", "```release-note\nNONE\n```", "Backport of #N", "Backport of #N" + note, "Reverts #N", "Reverts #N" + note}).Draw(t, "body")
			body = strings.ReplaceAll(body, "#N", fmt.Sprint("#", other))
			switch event := rapid.SampledFrom([]string{"merge", "squash", "rebase", "reworded", "sync", "plain sync", "push", "tag"}).Draw(t, "event"); event {
			case "tag":
				from, before = w.tips[base], slices.Clone(reached[base])
			case "push":
				w.tips[base] = w.Commit("Direct push", nil, w.tips[base])
			case "plain sync":
				w.tips["release-1.0"] = w.Commit("Merge branch 'main'", nil, w.tips["release-1.0"], w.tips["main"])
				sync()
			case "sync":
				reached["release-1.0"] = append(reached["release-1.0"], w.land("release-1.0", event, body))
				sync()
			default:
				reached[base] = append(reached[base], w.land(base, event, body))
			}
		}
		result := w.release(outer, from, w.tips["release-1.0"])
		var got []int
		for _, note := range result.Notes {
			got = append(got, note.PR)
		}
		got = slices.Compact(got)
		for _, omission := range result.Omitted {
			if omission.PR != 0 {
				got = append(got, omission.PR)
			}
		}
		slices.Sort(got)
		want := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(reached["release-1.0"]))), func(n int) bool { return slices.Contains(before, n) })
		if err := result.Landed.CheckAccounts(result.Release); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v; %v", got, want, err)
		}
	})
}

func TestASubjectIsOnlyAHint(t *testing.T) {
	w := newWorld()
	start := w.tips["main"]
	w.land("main", "squash", "```release-note\nOnly on main.\n```")
	tip := w.Commit("Fix an issue (#7)", nil, w.Commit("Picked by hand (#1)", nil, start))
	result := w.release(t, start, tip)
	if len(result.Notes) > 0 || len(result.Omitted) != 2 || result.Omitted[0].Reason != changelog.ReasonNoPR || !strings.Contains(result.Landed.Doubts[0].Error(), "#1, #7") {
		t.Errorf("got %+v and %q", result.Release, result.Landed.Doubts)
	}
}
