package render_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
)

// listed returns the entries for pull requests with some titles, numbered from 1. "text|login" gives an author.
func listed(t *testing.T, o render.Options, edits []changelog.Edit, titles ...string) string {
	t.Helper()
	o.Conventions = o.Conventions.OrDefault()
	var merges []changelog.Merge
	for i, title := range titles {
		title, author, _ := strings.Cut(title, "|")
		body := "```release-note\n" + title + "\n```"
		merges = append(merges, changelog.Merge{PullRequest: changelog.PullRequest{Number: i + 1, Title: title, Body: body, Author: author}})
	}
	text, err := render.Markdown(changelog.Build(changelog.Input{Merges: merges, Edits: edits}, o.Conventions), o)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for line := range strings.Lines(string(text)) {
		if line[0] == '-' || strings.HasPrefix(line, "###") && o.GroupBy != "" {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return strings.Join(lines, " ")
}

func fromTitles() render.Options {
	c := changelog.DefaultConventions()
	c.From = []string{changelog.FromTitles}
	return render.Options{Conventions: c}
}

func TestFolding(t *testing.T) {
	merge := func(into int, others ...int) changelog.Edit { return changelog.Edit{PR: into, Merge: &others} }
	const bot = "|dependabot[bot]"
	tests := []struct {
		name    string
		options render.Options
		titles  []string
		edits   []changelog.Edit
		want    string
	}{
		{name: "the same note", titles: []string{"added it.|dev-b", "Added it.|dev-a", "Added it.|dev-b"}, want: "- Added it. (#1, #2, #3, @dev-b, @dev-a)"},
		{name: "nearly the same", titles: []string{"Added it.", "Added it"}, want: "- Added it (#2) - Added it. (#1)"},
		{name: "other scopes", options: fromTitles(), titles: []string{"fix(a): it", "fix(b): it"}, want: "- a: It (#1) - b: It (#2)"},
		{name: "a map merges", titles: []string{"A.", "B.|dev-b", "NONE|dev-c"}, edits: []changelog.Edit{merge(2, 1, 3, 9)}, want: "- B. (#1, #2, #3, @dev-b, @dev-c)"},
		{name: "merges in a chain", titles: []string{"A.", "B.", "C."}, edits: []changelog.Edit{merge(2, 1), merge(3, 2)}, want: "- C. (#1, #2, #3)"},
		{name: "merges in a circle", titles: []string{"A.", "B."}, edits: []changelog.Edit{merge(1, 2), merge(2, 1)}, want: "- A. (#1, #2)"},
		{name: "merged into nothing", titles: []string{"A.", "NONE"}, edits: []changelog.Edit{merge(2, 1)}, want: "- A. (#1)"},

		{name: "bumps out of order", titles: []string{"Bump a from 1.10 to 1.11", "Bump a from 1.8 to 1.9"}, want: "- Bump a from 1.8 to 1.11 (#1, #2)"},
		{name: "a bump taken back", titles: []string{"Bump a from 2 to 3.", "Bump a from 3 to 2.5."}, want: "- Bump a from 2 to 2.5. (#1, #2)"},
		{name: "other folders", titles: []string{"Bump a from 1 to 2", "Bump a from 1 to 2 in /b"}, want: "- Bump a from 1 to 2 (#1) - Bump a from 1 to 2 in /b (#2)"},
		{name: "a bump that says more", titles: []string{"Bump a from 1 to 2", "Bump a from 2 to 3 to fix it"}, want: "- Bump a from 1 to 2 (#1) - Bump a from 2 to 3 to fix it (#2)"},
		{name: "a person's versions", titles: []string{"Updated a to v1.1.", "Updated a to v1.2."}, want: "- Updated a to v1.2. (#1, #2)"},
		{name: "an API's versions", titles: []string{"Updated A to v1.", "Updated A to v2."}, want: "- Updated A to v1. (#1) - Updated A to v2. (#2)"},
		{name: "a fix of security", titles: []string{"Bump a to 2 [SECURITY]", "Bump a to 3"}, want: "- Bump a to 3 [security] (#1, #2)"},
		{name: "there and back", titles: []string{"Bump a from 1 to 2", "Bump a from 2 to 1"}, want: "- Bump a to 1 (#1, #2)"},
		{name: "one says from", titles: []string{"Bump a from 1 to 2", "Update `a` to 3.1"}, want: "- Update `a` from 1 to 3.1 (#1, #2)"},
		{name: "no versions", titles: []string{"Updated a to log.", "Updated a to wait."}, want: "- Updated a to log. (#1) - Updated a to wait. (#2)"},
		{name: "a bot's versions", titles: []string{"Update module a to v1" + bot, "Update module a to v2" + bot}, want: "- Update module a to v2 (#1, #2, @dependabot[bot])"},
		{
			name: "groups and cut titles", options: fromTitles(),
			titles: []string{"Bump the ci group with 2 updates" + bot, "Bump the ci group across 1 directory with 3 updates" + bot, "Bump a from 1 to 2" + bot, "chore(deps): bump a" + bot},
			want:   "- Bump a (#3, #4, @dependabot[bot]) - Bump the ci group (#1, #2, @dependabot[bot])",
		},

		{name: "names keep their case", titles: []string{"gRPC works.", "iSCSI works.", "k8s/API works."}, want: "- K8s/API works. (#3) - gRPC works. (#1) - iSCSI works. (#2)"},
	}
	for _, tt := range tests {
		if got := listed(t, tt.options, tt.edits, tt.titles...); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.name, got, tt.want)
		}
	}
}

func TestFoldingCanBeTurnedOff(t *testing.T) {
	o := fromTitles()
	o.Conventions.Fold = false
	if got := listed(t, o, nil, "A", "A"); got != "- A (#1) - A (#2)" {
		t.Errorf("got %s", got)
	}
}

func TestGroupings(t *testing.T) {
	for groupBy, want := range map[string]string{
		"scope":      "### api - A (#1) - B (#2, #4) ### Uncategorized - C (#3)",
		"scope,kind": "### api #### Feature - B (#2, #4) #### Bug or Regression - A (#1) ### Uncategorized #### Feature - C (#3)",
		"kind,scope": "### Feature #### api - B (#2, #4) #### Uncategorized - C (#3) ### Bug or Regression #### api - A (#1)",
		"kind":       "### Feature - C (#3) - api: B (#2, #4) ### Bug or Regression - api: A (#1)",
	} {
		o := fromTitles()
		o.GroupBy = groupBy
		if got := listed(t, o, nil, "fix(api): a", "fix(api): b", "feat: c", "feat(api): b"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", groupBy, got, want)
		}
	}
}

func TestWhatTemplatesGet(t *testing.T) {
	release := changelog.Release{
		Version: "api/v1.1.0", Previous: "api/v1.0.0", Date: time.Date(2026, 1, 6, 0, 0, 0, 0, time.UTC),
		Notes:   []changelog.Note{{PR: 1, Text: "a <b>\nmore", Scope: "api", Labels: []string{"x", "y"}}, {Commit: "0123456789", Text: "b"}},
		Omitted: []changelog.Omission{{PR: 2}},
	}
	const first = "{{with index (index .Sections 0).Entries 1}}%s{{end}}"
	for template, want := range map[string]string{
		`{{.Date.Format "2006-01-02"}} {{.PullRequests}}`: "2026-01-06 2",
		`{{.CompareURL}}`: "https://example.com/o/r/compare/api/v1.0.0...api/v1.1.0",
		fmt.Sprintf(first, `{{.Scope}} {{has "y" .Labels}} {{.Summary}}`):                  "api true A &lt;b>",
		fmt.Sprintf(first, `{{.Ref}}{{indent 2 .Detail}}`):                                 "#1  more",
		`{{(index (index .Sections 0).Entries 0).Markdown}}`:                               "B ([0123456](https://example.com/o/r/commit/0123456789))",
		`{{.Version | trimPrefix "api/" | trimSuffix ".0" | upper}}`:                       "V1.1",
		`{{"a gRPC-b" | replace "-" " " | title}} {{" A " | trim | lower}}`:                "A GRPC B a",
		`{{join (split "/" .Version) " "}} {{add 1 2}} {{capitalize "ab"}}`:                "api v1.1.0 3 Ab",
		`{{contains "i/" .Version}} {{hasPrefix "v" .Version}} {{hasSuffix "0" .Version}}`: "true false true",
	} {
		got, err := render.Template("t", template, release, render.Options{Links: true, RepositoryURL: "https://example.com/o/r"})
		if err != nil || string(got) != want {
			t.Errorf("%s: got %q and %v, want %q", template, got, err, want)
		}
	}
}
