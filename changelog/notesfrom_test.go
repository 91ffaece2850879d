package changelog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
)

// told sums up the notes of some merges as "ref kind(scope)! text", and their omissions.
func told(c changelog.Conventions, edits []changelog.Edit, merges ...changelog.Merge) string {
	release := changelog.Build(changelog.Input{Merges: merges, Edits: edits}, c)
	var parts []string
	for _, n := range release.Notes {
		kind := n.Kind
		if n.Scope != "" {
			kind += "(" + n.Scope + ")"
		}
		if n.ActionRequired {
			kind += "!"
		}
		if n.Developer {
			kind += "*"
		}
		parts = append(parts, strings.Join(strings.Fields(fmt.Sprint(n.Ref(), " ", kind, " ", n.Text)), " "))
	}
	for _, o := range release.Omitted {
		parts = append(parts, fmt.Sprint(o.Ref(), " ", o.Reason))
	}
	return strings.Join(parts, "; ")
}

func reading(places ...string) changelog.Conventions {
	c := changelog.DefaultConventions()
	c.From = places
	return c
}

func titled(number int, title, body string, labels ...string) changelog.Merge {
	pr := pull(number, body, labels...)
	pr.Title = title
	return changelog.Merge{PullRequest: pr}
}

func TestTitles(t *testing.T) {
	for title, want := range map[string]string{
		"feat(api): add resizing":     "feature(api) add resizing",
		"Fix: stop crashing":          "bug stop crashing",
		"docs:explain it":             "documentation explain it",
		"perf (a, b) : go faster":     "cleanup(a, b) go faster",
		"refactor(cli)!: drop a flag": "cleanup(cli)! drop a flag",
		"helm!: drop a value":         "! helm!: drop a value",
		"helm: add a value":           "helm: add a value",
		"helm(ui): add a value":       "helm(ui): add a value",
		"fixed: a crash":              "fixed: a crash",
		"[RayJob] Add a field":        "[RayJob] Add a field",
		"[Bug] Stop crashing":         "bug [Bug] Stop crashing",

		"✨Add resizing":              "feature Add resizing",
		":BUG: Stop crashing":        "bug Stop crashing",
		"⚠ Drop a flag":              "! Drop a flag",
		"⚠️ ✨ Replace a flag":        "feature! Replace a flag",
		"🐛 docs(api): mend a link":   "bug(api) mend a link",
		"Stop crashing 🐛":            "Stop crashing 🐛",
		"🚀 Release v1.1.0":           "none",
		"🌱 Release v1.1.0":           "cleanup Release v1.1.0",
		"chore(main): release 1.1.0": "none",
		"v1.1.0":                     "none",
		"Add changelog for v1.1.0":   "none",
		"Release locks in v1.1 mode": "Release locks in v1.1 mode",

		"[release-1.4] 🐛 Stop crashing":                  "bug Stop crashing",
		"🐛 [release-1.4] Stop crashing":                  "bug Stop crashing",
		"[Backport 2.x] [v2.1] fix: stop crashing":       "bug stop crashing",
		"fix: stop crashing (cherry-pick #9 for 1.4)":    "bug stop crashing",
		"Automated cherry pick of #9: fix: it":           "bug it",
		"Backport of fix: it into release/1.4":           "bug it",
		"Backport PR #9 on branch 1.x (fix: it (again))": "bug it (again)",
		"Automated cherry pick of #8 #9":                 "no-note",
		"[release notes] Mend a link":                    "[release notes] Mend a link",
	} {
		if got := told(reading("titles"), nil, titled(1, title, "")); got != "#1 "+want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}

func by(author, branch string, m changelog.Merge) changelog.Merge {
	m.Author, m.Branch = author, branch
	return m
}

func commit(id, subject string) changelog.Merge {
	return changelog.Merge{PullRequest: changelog.PullRequest{Title: subject}, Commit: id + "000000000"}
}

func with(m changelog.Merge, fragments ...changelog.Fragment) changelog.Merge {
	m.Fragments = fragments
	return m
}

func TestPlaces(t *testing.T) {
	type merges = []changelog.Merge
	type edits = []changelog.Edit
	const breaking = "Text.\n\nBREAKING CHANGE: the flag is gone."
	fix := titled(1, "fix(api): stop it", "")
	fragment := changelog.Fragment{Text: "From a file.", Kind: "bug_fix", Scope: "cache"}
	undo := commit("b", `Revert "fix: a"`)
	undo.RevertsCommits = []string{commit("a", "").Commit}
	squashed := titled(1, "feat: a", "")
	squashed.Message = breaking
	tests := []struct {
		name, from string
		merges     merges
		edits      edits
		adjust     func(*changelog.Conventions)
		want       string
	}{
		{name: "a footer", from: "titles", merges: merges{titled(1, "feat: a", breaking)}, want: "#1 feature! a. the flag is gone."},
		{name: "a footer in the commit", from: "titles", merges: merges{squashed}, want: "#1 feature! a. the flag is gone."},
		{name: "a footer that says none", from: "titles", merges: merges{titled(1, "feat: a", "BREAKING CHANGE: none")}, want: "#1 feature a"},
		{name: "a footer in a comment", from: "titles", merges: merges{titled(1, "feat: a", "<!--\n"+breaking+"\n-->")}, want: "#1 feature a"},
		{name: "a bot that quotes a footer", from: "titles", merges: merges{by("renovate[bot]", "", titled(1, "fix(deps): up", breaking))}, want: "#1 dependency(deps) up"},
		{name: "a bot by its branch", from: "titles", merges: merges{by("", "dependabot/go/a", titled(1, "🌱 Bump a", ""))}, want: "#1 dependency Bump a"},
		{name: "a scope after a symbol", from: "titles", merges: merges{titled(1, "🐛 (cli tools): a", ""), titled(2, "✨(go/v4) b", "")}, want: "#1 bug(cli tools) a; #2 feature(go/v4) b"},
		{
			name: "brackets that are no scope", from: "titles", merges: merges{titled(1, "🐛 (re)start a", ""), titled(2, "🐛 (For now) b", ""), titled(3, "(cli): c", "")},
			want: "#1 bug (re)start a; #2 bug (For now) b; #3 (cli): c",
		},
		{name: "a person named like a bot", from: "titles", merges: merges{by("renovateur", "", titled(1, "fix: a", ""))}, want: "#1 bug a"},
		{name: "labels beat prefixes", from: "titles", merges: merges{titled(1, "fix: a", "", "Enhancement"), titled(2, "fix: b", "", "bug", "kind/design")}, want: "#1 feature a; #2 design b"},
		{name: "labels that exclude", from: "titles", merges: merges{titled(1, "a", "", "skip-changelog"), titled(2, "b", "", "release-note-none")}, want: "#1 none; #2 none"},
		{name: "plain labels are not for blocks", from: "blocks", merges: merges{titled(1, "a", block("A."), "bug", "skip-changelog")}, want: "#1 A."},
		{
			name: "a label is required", from: "titles", merges: merges{titled(1, "a", "", "action/note"), titled(2, "b", "")}, want: "#1 a; #2 filtered",
			adjust: func(c *changelog.Conventions) { c.Titles.OnlyLabels = []string{"action/note"} },
		},
		{
			name: "a project's own prefixes", from: "titles", merges: merges{titled(1, "[FIX] a", ""), titled(2, "sec: b", ""), titled(3, "ci: c", "")}, want: "#1 bug a; #2 security b; #3 none",
			adjust: func(c *changelog.Conventions) {
				c.Titles.Symbols["[fix]"], c.Titles.Types["sec"], c.Titles.Types["ci"] = "bug", "security", "none"
			},
		},

		{name: "the first place counts", from: "blocks titles", merges: merges{titled(1, "a", block("A.")), titled(2, "b", block("")), titled(3, "c", block("NONE"))}, want: "#1 A.; #2 b; #3 none"},
		{name: "titles alone", from: "titles", merges: merges{titled(1, "a", block("NONE"))}, want: "#1 a"},
		{name: "placeholders", from: "blocks", merges: merges{titled(1, "", block("TBD")), titled(2, "", block("None required.")), titled(3, "", block("TODO lists work."))}, want: "#3 TODO lists work.; #1 no-note; #2 none"},

		{name: "a category and an audience", from: "blocks", merges: merges{titled(1, "", "``` Breaking operator \nA.\n```\n```bugfix developer example.com/a #9 @dev-z\nB.\n```", "kind/feature")}, want: "#1 feature! A.; #1 bug* B."},
		{name: "a category with no audience", from: "blocks", merges: merges{titled(1, "", "```fix\nmake\n```\n```other text\nmake\n```")}, want: "#1 no-note"},
		{name: "a kind in the fence", from: "blocks", merges: merges{titled(1, "", "```release-note:enhancement\nA.\n```\n```release-note:new-guide\nB.\n```", "kind/bug")}, want: "#1 feature A.; #1 new-guide B."},
		{name: "the kind none", from: "blocks", merges: merges{titled(1, "", "```release-note:none```")}, want: "#1 none"},
		{
			name: "a project's own fence", from: "blocks", merges: merges{titled(1, "", "```upgrade\nA.\n```")}, want: "#1 ! A.",
			adjust: func(c *changelog.Conventions) { c.Fences.Tags["upgrade"] = "urgent" },
		},

		{name: "a fragment", from: "fragments", merges: merges{with(titled(1, "feat: a", "", "kind/design"), fragment)}, want: "#1 bug(cache) From a file."},
		{name: "a fragment with no kind", from: "fragments", merges: merges{with(fix, changelog.Fragment{Text: "A."})}, want: "#1 bug A."},
		{name: "no fragment", from: "fragments", merges: merges{fix, titled(2, "[chore] b", ""), titled(3, "c", block("NONE")), titled(4, "chore!: d", ""), commit("a", "e")}, want: "#1 no-note; #2 none; #3 none; #4 no-note; a000000 no-pr"},
		{name: "a chore goes on to its title", from: "fragments titles", merges: merges{titled(1, "chore: a", "")}, want: "#1 cleanup a"},
		{name: "withdrawn and broken", from: "fragments titles", merges: merges{with(fix, changelog.Fragment{Text: "A.", Withdrawn: true}), with(titled(2, "b", ""), changelog.Fragment{Fault: "no"})}, want: "#1 withdrawn; #2 unreadable"},

		{name: "an edit keeps the kind and scope", from: "titles", merges: merges{fix}, edits: edits{{PR: 1, Text: new("New.")}}, want: "#1 bug(api) New."},
		{name: "an edit of the scope", from: "fragments", merges: merges{with(fix, fragment)}, edits: edits{{PR: 1, Scope: new("")}}, want: "#1 bug From a file."},
		{name: "an edit of a developer's fragment", from: "fragments", merges: merges{with(fix, changelog.Fragment{Text: "A.", Kind: "added", Developer: true})}, edits: edits{{PR: 1, Text: new("New.")}}, want: "#1 feature* New."},
		{name: "an edit mends a broken fragment", from: "fragments", merges: merges{with(fix, changelog.Fragment{Fault: "no"})}, edits: edits{{PR: 1, Text: new("New.")}}, want: "#1 New."},
		{name: "an edit of one commit", from: "titles", merges: merges{commit("a", "fix: a"), commit("b", "b"), fix}, edits: edits{{Commit: "b000000", DoNotPublish: new(true)}}, want: "#1 bug(api) stop it; a000000 bug a; b000000 suppressed"},

		{name: "a backport with the original's title", from: "titles", merges: merges{fix, titled(2, "[1.4] fix(api): stop it", "Backport of #1")}, want: "#1 bug(api) stop it; #2 duplicate"},
		{name: "a revert's title is no note of its own", from: "titles", merges: merges{fix, titled(2, `Revert "fix(api): stop it"`, "")}, want: "#1 reverted; #2 reverted"},
		{name: "a revert of something released", from: "titles", merges: merges{fix, titled(2, `Revert "feat: other"`, "")}, want: `#1 bug(api) stop it; #2 Revert "feat: other"`},
		{name: "a revert of a part", from: "titles", merges: merges{fix, titled(2, `Revert "fix(api): stop it"`, "This reverts commit 0123abc.")}, want: `#1 bug(api) stop it; #2 Revert "fix(api): stop it"`},
		{name: "a revert of a commit", from: "titles", merges: merges{commit("a", "fix: a"), undo}, want: "a000000 reverted; b000000 reverted"},
		{name: "a revert of a revert", from: "titles", merges: merges{fix, titled(2, "revert: fix(api): stop it (#1)", ""), titled(3, `Reapply "it"`, "Reverts #2")}, want: "#1 bug(api) stop it; #2 reverted; #3 reverted"},
	}
	for _, tt := range tests {
		c := reading(strings.Fields(tt.from)...)
		if tt.adjust != nil {
			tt.adjust(&c)
		}
		if got := told(c, tt.edits, tt.merges...); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.name, got, tt.want)
		}
	}
}

func TestABackportTakesTheNoteOfItsOriginal(t *testing.T) {
	originals := []changelog.PullRequest{titled(1, "fix(api): stop it", "").PullRequest, titled(2, "fix: other", block("From a block.")).PullRequest}
	for _, tt := range []struct{ from, title, body, want string }{
		{"titles", "Automated cherry pick of #1", "", "stop it"},
		{"titles", "Automated cherry pick of #1: fix(api): stop it #2: fix: other", "", "stop it; other"},
		{"titles", "v1.4 backports", "```upstream-prs\n1 2\n```", "stop it; other"},
		{"titles", "fix: only half of it", "Backport of #1", "only half of it"},
		{"titles", "[1.4] fix: unknown", "Backport of #9", "unknown"},
		{"blocks titles", "fix: in other words", "Backport of #2", "From a block."},
	} {
		in := changelog.Input{Merges: []changelog.Merge{titled(3, tt.title, tt.body)}, Originals: originals}
		var texts []string
		for _, note := range changelog.Build(in, reading(strings.Fields(tt.from)...)).Notes {
			texts = append(texts, note.Text)
		}
		if got := strings.Join(texts, "; "); got != tt.want {
			t.Errorf("%q: got %q, want %q", tt.title, got, tt.want)
		}
	}
}

func TestBackportOf(t *testing.T) {
	tests := []struct{ branch, title, body, want string }{
		{branch: "cherry-pick-1-to-release-1.4", want: "[1]"},
		{branch: "automated-cherry-pick-of-#1-#2-upstream-release-1.4", want: "[1 2]"},
		{branch: "backport-1-to-2.x", want: "[1]"},
		{branch: "backport/backport-1-to-2.x", want: "[1]"},
		{branch: "backport-1-v1.22", want: "[1]"},
		{branch: "backport/pr-1-to-release/8.0", want: "[1]"},
		{branch: "backport/8.1/pr-1_pr-2", want: "[1 2]"},
		{branch: "mergify/bp/release/1.4/pr-1", want: "[1]"},
		{branch: "patchback/backports/1.4/0123abc/pr-1", want: "[1]"},
		{branch: "auto-backport-of-pr-1-on-v1.4.x", want: "[1]"},
		{branch: "blathers/backport-release-22.2-1", want: "[1]"},
		{title: "Stop it (backport #1)", want: "[1]"},
		{title: "Stop it (cherry-pick #1 for 3.1)", want: "[1]"},
		{title: "Backport PR #1 on branch 1.x (Stop it)", want: "[1]"},
		{body: "Text.<hr>This is an automatic backport of pull request #1 done by a bot.", want: "[1]"},
		{body: "This is an automatic copy of pull request #1 done by a bot.", want: "[1]"},
		{body: "# Description\nBackport of #1 to `1.4`.", want: "[1]"},
		{body: "Backport 0123abc0123 from #1.", want: "[1]"},
		{body: "Backport 2/2 commits from #1 on behalf of @dev-a.", want: "[1]"},
		{body: "**This is a backport of PR #1 as merged into main.**", want: "[1]"},
		{body: "**Backport:** https://example.com/o/r/pull/1", want: "[1]"},
		{body: "## Backport\n\nThis PR is auto-generated from #1 to be assessed.", want: "[1]"},
		{body: "```upstream-prs\r\n 1 2\r\n```", want: "[1 2]"},
		{body: "```upstream-prs\n$ for pr in 1 2; do label $pr done 1.6; done\n```", want: "[1 2]"},

		// A backport of a revert is a backport.
		{branch: "cherry-pick-1-to-release-1.4", title: `Revert "Stop it"`, body: "Reverts #2", want: "[1]"},
		{title: `Revert "Stop it" (backport #1)`, want: "[1]"},
		{title: `Revert "Stop it"`, body: "Cherry pick of #1.\n\nReverts #2.", want: "[1]"},

		// A revert of a backport is none.
		{branch: "revert-2-cherry-pick-1-to-release-1.4", want: "[]"},
		{branch: "revert-2-backport/8.1/pr-1", body: "Backport of #1", want: "[]"},
		{branch: "revert-automated-cherry-pick-of-#1-upstream-release-1.4", want: "[]"},
		{title: `Revert "Automated cherry pick of #1"`, want: "[]"},
		{title: `Revert "Stop it (backport #1)"`, want: "[]"},
		{title: "revert: stop it (backport #1)", want: "[]"},
		{body: "This reverts commit 0123abc.\n\n> Cherry pick of #1", want: "[]"},
		{body: "Reverts #2\n\n```upstream-prs\n1\n```", want: "[]"},

		{branch: "backport-0123abc-3.12", want: "[]"},
		{branch: "cherry-pick-123456-release-1.4", want: "[]"},
		{branch: "fix/pr-1", want: "[]"},
		{title: "Prepare it (needs backport #1)", want: "[]"},
		{body: "This needs a backport of #1.", want: "[]"},
	}
	for _, tt := range tests {
		pr := changelog.PullRequest{Number: 3, Branch: tt.branch, Title: tt.title, Body: tt.body, URL: "https://example.com/o/r/pull/3"}
		if got := fmt.Sprint(pr.BackportOf()); got != tt.want {
			t.Errorf("%+v: got %s", tt, got)
		}
	}
}
