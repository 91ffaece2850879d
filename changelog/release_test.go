package changelog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/changelog"
)

func block(note string) string { return "```release-note\n" + note + "\n```\n" }

// pull returns a pull request by dev-a for number 1, dev-b for number 2, and so on.
func pull(number int, body string, labels ...string) changelog.PullRequest {
	return changelog.PullRequest{
		Number: number,
		Body:   body,
		Labels: labels,
		Author: fmt.Sprintf("dev-%c", 'a'+number-1),
		URL:    fmt.Sprintf("https://example.com/o/r/pull/%d", number),
	}
}

func from(branch, author string, pr changelog.PullRequest) changelog.PullRequest {
	pr.Branch = branch
	pr.Author = author
	return pr
}

// outcome sums up a release on one line: notes, omissions, undecided reverts, then CVEs.
func outcome(release changelog.Release) string {
	var parts []string
	for _, n := range release.Notes {
		words := []string{fmt.Sprint("#", n.PR), n.Text, n.Author, n.Kind, strings.Join(n.SIGs, ","), n.ShippedIn}
		if n.ActionRequired {
			words = append(words, "urgent")
		}
		if n.Developer {
			words = append(words, "developer")
		}
		parts = append(parts, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	for _, o := range release.Omitted {
		parts = append(parts, fmt.Sprintf("#%d %s", o.PR, o.Reason))
	}
	for _, r := range release.Undecided {
		parts = append(parts, fmt.Sprintf("#%d undoes #%d", r.PR, r.Of))
	}
	for _, cve := range release.CVEs {
		parts = append(parts, cve.ID)
	}
	return strings.Join(parts, "; ")
}

func TestBuild(t *testing.T) {
	type pulls = []changelog.PullRequest
	type edits = []changelog.Edit
	one := pull(1, block("One."), "kind/bug", "sig/node")
	two := pull(2, block("Two."))
	const urgent = "release-note-action-required"
	const bot = "k8s-infra-cherrypick-robot"
	for _, tt := range []struct {
		name   string
		merged pulls
		in     changelog.Input
		adjust func(*changelog.Conventions)
		want   string
	}{
		{name: "the none label wins", merged: pulls{pull(1, block("One."), "release-note-none")}, want: "#1 none"},
		{name: "no body", merged: pulls{pull(1, "")}, want: "#1 no-note"},
		{
			name:   "kind priority",
			merged: pulls{pull(1, block("One."), "kind/cleanup", "kind/aaa", "kind/feature")},
			want:   "#1 One. dev-a feature",
		},
		{
			name:   "urgent by label",
			merged: pulls{pull(1, block("One."), urgent, "kind/bug", "kind/feature")},
			want:   "#1 One. dev-a feature urgent",
		},
		{
			name:   "label from a denial",
			merged: pulls{pull(1, block("No action required."), urgent)},
			want:   "#1 No action required. dev-a",
		},
		{
			name:   "one of two is urgent",
			merged: pulls{pull(1, block("Action required: A.")+block("B."), urgent)},
			want:   "#1 A. dev-a urgent; #1 B. dev-a",
		},
		{name: "developer notes are off", merged: pulls{pull(1, "```dev-release-note\nD.\n```")}, want: "#1 no-note"},
		{
			name:   "developer notes",
			merged: pulls{pull(1, "```dev-release-note\nD.\n```")},
			adjust: func(c *changelog.Conventions) { c.DeveloperNotes = true },
			want:   "#1 D. dev-a developer",
		},

		{
			name:   "backport by branch",
			merged: pulls{from("automated-cherry-pick-of-#1-upstream-release-1.2", "dev-x", pull(2, block("")))},
			in:     changelog.Input{Originals: pulls{one}},
			want:   "#2 One. dev-x bug node",
		},
		{
			name:   "backport with its own note",
			merged: pulls{pull(2, "Cherry pick of #1 on release-1.2.\n"+block("Own."))},
			in:     changelog.Input{Originals: pulls{one}},
			want:   "#2 Own. dev-b bug node",
		},
		{
			name:   "backport by a bot",
			merged: pulls{from("cherry-pick-1-to-release-1.2", bot, pull(2, block("Copy.")))},
			in:     changelog.Input{Originals: pulls{pull(1, block("One."), urgent, "kind/bug")}},
			want:   "#2 Copy. dev-a bug urgent",
		},
		{
			name:   "backport of two",
			merged: pulls{pull(3, "This is a cherry-pick of #1 and #2")},
			in:     changelog.Input{Originals: pulls{one, two}},
			want:   "#3 One. dev-c bug node; #3 Two. dev-c",
		},
		{
			name:   "backport of a backport",
			merged: pulls{one, pull(3, "Backport of #2")},
			in:     changelog.Input{Originals: pulls{pull(2, "Backport of #1")}},
			want:   "#1 One. dev-a bug node; #3 duplicate",
		},
		{
			name:   "half a duplicate",
			merged: pulls{one, pull(3, "Cherry-pick of #1 #2")},
			in:     changelog.Input{Originals: pulls{two}},
			want:   "#1 One. dev-a bug node; #3 Two. dev-c",
		},
		{
			name:   "backports in a loop",
			merged: pulls{pull(1, "Backport of #2"), pull(2, "Backport of #1")},
			want:   "#1 no-note; #2 no-note",
		},
		{
			name:   "a mention is no backport",
			merged: pulls{one, pull(2, "Needs a backport of #1.\nBackport of other/repo#1\n"+block("Two."))},
			want:   "#1 One. dev-a bug node; #2 Two. dev-b",
		},
		{
			name:   "shipped and kept",
			merged: pulls{two},
			in:     changelog.Input{Shipped: map[int]string{2: "v1.0.1"}},
			want:   "#2 Two. dev-b",
		},
		{
			name:   "shipped and marked",
			merged: pulls{two},
			in:     changelog.Input{Shipped: map[int]string{2: "v1.0.1"}},
			adjust: func(c *changelog.Conventions) { c.Shipped = "mark" },
			want:   "#2 Two. dev-b v1.0.1",
		},
		{
			name:   "shipped and dropped",
			merged: pulls{two},
			in:     changelog.Input{Shipped: map[int]string{2: "v1.0.1"}},
			adjust: func(c *changelog.Conventions) { c.Shipped = "drop" },
			want:   "#2 duplicate",
		},

		{name: "revert", merged: pulls{one, pull(2, "Reverts o/r#1\n"+block("NONE"))}, want: "#1 reverted; #2 reverted"},
		{
			name:   "revert with a note",
			merged: pulls{one, pull(2, "Reverts #1\n"+block("Two."))},
			want:   "#1 One. dev-a bug node; #2 Two. dev-b; #2 undoes #1",
		},
		{
			name:   "revert of the revert",
			merged: pulls{one, pull(2, "Reverts #1"), from("revert-2-revert-1-x", "dev-c", pull(3, ""))},
			want:   "#1 One. dev-a bug node; #2 reverted; #3 reverted",
		},
		{name: "revert of a released change", merged: pulls{pull(2, "Reverts #1\n"+block("Two."))}, want: "#2 Two. dev-b"},
		{
			name:   "backported revert",
			merged: pulls{pull(3, "Backport of #1"), pull(4, "Backport of #2")},
			in:     changelog.Input{Originals: pulls{one, pull(2, "Reverts #1")}},
			want:   "#3 reverted; #4 reverted",
		},
		{
			name:   "partial revert",
			merged: pulls{one, pull(2, "Partially reverts #1")},
			want:   "#1 One. dev-a bug node; #2 no-note",
		},

		{
			name:   "suppressed",
			merged: pulls{one},
			in:     changelog.Input{Edits: edits{{PR: 1, DoNotPublish: new(true)}}},
			want:   "#1 suppressed",
		},
		{
			name:   "text for none is idle",
			merged: pulls{pull(1, block("NONE"))},
			in:     changelog.Input{Edits: edits{{PR: 1, Text: new("New.")}}},
			want:   "#1 none",
		},
		{
			name:   "text for none, published",
			merged: pulls{pull(1, block("NONE"))},
			in:     changelog.Input{Edits: edits{{PR: 1, Text: new("New."), DoNotPublish: new(false)}}},
			want:   "#1 New. dev-a",
		},
		{
			name:   "edits add up",
			merged: pulls{one},
			in: changelog.Input{Edits: edits{
				{PR: 1, Kinds: &[]string{"feature"}},
				{PR: 1, Text: new("ACTION REQUIRED: New.")},
			}},
			want: "#1 New. dev-a feature node urgent",
		},
		{
			name:   "edit of SIGs alone",
			merged: pulls{one},
			in:     changelog.Input{Edits: edits{{PR: 1, SIGs: &[]string{"sig/cli", "Auth"}}}},
			want:   "#1 One. dev-a bug auth,cli",
		},
		{
			name:   "CVE with no note",
			merged: pulls{pull(1, "")},
			in: changelog.Input{Edits: edits{
				{PR: 1, CVE: &changelog.CVE{ID: "CVE-1"}},
				{PR: 9, CVE: &changelog.CVE{ID: "CVE-9"}},
			}},
			want: "#1 no-note; CVE-1",
		},

		{
			name:   "label filter",
			merged: pulls{one, two, pull(3, "/sig node\n"+block("Three."), "skip")},
			in:     changelog.Input{IncludeLabels: []string{"sig/node"}, ExcludeLabels: []string{"skip"}},
			want:   "#1 One. dev-a bug node; #2 filtered; #3 filtered",
		},
	} {
		conventions := changelog.DefaultConventions()
		if tt.adjust != nil {
			tt.adjust(&conventions)
		}
		for _, pr := range tt.merged {
			tt.in.Merges = append(tt.in.Merges, changelog.Merge{PullRequest: pr})
		}
		if got := outcome(changelog.Build(tt.in, conventions)); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.name, got, tt.want)
		}
	}
}

// Merge.Reverts is all that is known of a revert whose description does not name what it undoes.
func TestBuildCancelsWhatCommitsRevert(t *testing.T) {
	type merges = []changelog.Merge
	merge := func(number int, body string, reverts ...int) changelog.Merge {
		return changelog.Merge{PullRequest: pull(number, body), Reverts: reverts}
	}
	one := merge(1, block("One."))
	two := merge(2, block("Two."))
	for _, tt := range []struct {
		name   string
		merged merges
		want   string
	}{
		{"one target", merges{one, two, merge(3, "", 1)}, "#2 Two. dev-b; #1 reverted; #3 reverted"},
		{"two targets", merges{one, two, merge(3, "", 1, 2)}, "#1 reverted; #2 reverted; #3 reverted"},
		{"revert with a note", merges{one, merge(2, block("Two."), 1)}, "#1 One. dev-a; #2 Two. dev-b; #2 undoes #1"},
		{"revert of the revert", merges{one, merge(2, "", 1), merge(3, "", 2)}, "#1 One. dev-a; #2 reverted; #3 reverted"},

		{"no target", merges{one, two, merge(3, "")}, "#1 One. dev-a; #2 Two. dev-b; #3 no-note"},
		{"target outside the release", merges{one, merge(3, "", 2)}, "#1 One. dev-a; #3 no-note"},
		{"target that lands later", merges{merge(3, "", 1), one}, "#1 One. dev-a; #3 no-note"},
		{"the description wins", merges{one, two, merge(3, "Reverts #2", 1)}, "#1 One. dev-a; #2 reverted; #3 reverted"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			release := changelog.Build(changelog.Input{Merges: tt.merged}, changelog.DefaultConventions())
			if got := outcome(release); got != tt.want {
				t.Errorf("\n got %s\nwant %s", got, tt.want)
			}
		})
	}
}

func TestDiffModules(t *testing.T) {
	const before = `module m
require (
	a.io/gone v1.0.0
	a.io/pinned v1.0.0
	a.io/pseudo v0.0.0-20240101000000-abcdef012345
	a.io/fork v1.0.0
)
replace a.io/pinned => a.io/pinned v0.9.0
`
	const after = `module m
future directive
require (
	a.io/new v2.0.0+incompatible
	a.io/pinned v1.1.0
	a.io/pseudo v0.1.0
	a.io/local v0.0.0
	a.io/fork v1.0.0
)
replace (
	a.io/pinned => a.io/pinned v0.9.0
	a.io/local => ./local
	a.io/fork v1.0.0 => b.io/fork v1.0.1
)
`
	got, err := changelog.DiffModules(changelog.ModuleFiles{GoMod: []byte(before)}, changelog.ModuleFiles{GoMod: []byte(after)}, changelog.DependencyOptions{})
	want := changelog.Dependencies{
		Added: []changelog.Dependency{{Module: "a.io/new", To: "v2.0.0+incompatible"}},
		Changed: []changelog.Dependency{
			{Module: "a.io/fork", From: "v1.0.0", To: "b.io/fork v1.0.1"},
			{Module: "a.io/pseudo", From: "abcdef0", To: "v0.1.0"},
		},
		Removed: []changelog.Dependency{{Module: "a.io/gone", From: "v1.0.0"}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func ExampleBuild() {
	release := changelog.Build(changelog.Input{Merges: []changelog.Merge{
		{PullRequest: changelog.PullRequest{
			Number: 12,
			Labels: []string{"kind/bug"},
			Body:   "```release-note\nFixed a crash.\n```",
		}},
		{PullRequest: changelog.PullRequest{Number: 13, Body: "```release-note\nNONE\n```"}},
	}}, changelog.DefaultConventions())
	fmt.Println(release.Notes[0].PR, release.Notes[0].Kind, release.Notes[0].Text)
	fmt.Println(release.Omitted[0].PR, release.Omitted[0].Reason)
	// Output:
	// 12 bug Fixed a crash.
	// 13 none
}
