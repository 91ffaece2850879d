package maps_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

// checkMessages checks that an error has one line for each of want, and that each line starts with its text.
func checkMessages(t *testing.T, err error, want ...string) {
	t.Helper()
	var got []string
	if err != nil {
		got = strings.Split(filepath.ToSlash(err.Error()), "\n")
	}
	if len(got) != len(want) {
		t.Fatalf("got the messages %q, want %q", got, want)
	}
	for i := range want {
		if !strings.HasPrefix(got[i], want[i]) {
			t.Errorf("got the message %q, want %q", got[i], want[i])
		}
	}
}

// places returns "file:line #pr" for each map.
func places(found []maps.Map) []string {
	var list []string
	for _, m := range found {
		list = append(list, fmt.Sprintf("%s:%d #%d", filepath.ToSlash(m.File), m.Line, m.PR))
	}
	return list
}

func TestParseFields(t *testing.T) {
	for _, tt := range []struct {
		name, text string
		want       changelog.Edit
		wantBody   string
	}{
		{
			name: "every field",
			text: `pr: 12
pr_body: "Old\r\ndescription"
releasenote:
  text: Fixed a crash.
  author: dev-a
  kinds: [bug]
  sigs: [node, cli]
  areas: [kubelet]
  documentation:
    - {description: Usage, url: "https://example.com/docs", type: external}
  feature: false
  action_required: true
  do_not_publish: false
`,
			want: changelog.Edit{
				PR:             12,
				Text:           new("Fixed a crash."),
				Author:         new("dev-a"),
				Kinds:          &[]string{"bug"},
				SIGs:           &[]string{"node", "cli"},
				Areas:          &[]string{"kubelet"},
				Links:          &[]changelog.Link{{Description: "Usage", URL: "https://example.com/docs"}},
				Feature:        new(false),
				ActionRequired: new(true),
				DoNotPublish:   new(false),
			},
			wantBody: "Old\r\ndescription",
		},
		{
			name: "an empty list clears a field, and a null leaves it",
			text: "pr: 12\nreleasenote:\n  kinds: []\n  documentation: []\n  sigs:\n",
			want: changelog.Edit{PR: 12, Kinds: &[]string{}, Links: &[]changelog.Link{}},
		},
		{
			name: "a commit in place of a number",
			text: "commit: abcdef0\n",
			want: changelog.Edit{Commit: "abcdef0"},
		},
		{
			name: "CRLF and a byte order mark",
			text: "\ufeffpr: 12\r\nreleasenote:\r\n  text: |-\r\n    One.\r\n    Two.\r\n",
			want: changelog.Edit{PR: 12, Text: new("One.\nTwo.")},
		},
		{
			name: "a CVE record",
			text: `pr: 12
datafields:
  cve:
    id: CVE-2099-0001
    title: A sample flaw
    description: |
      Widgets leak.
    issue: https://example.com/issues/3
    vector: CVSS:3.1/AV:N
    score: 6.5
    rating: Medium
    published: 2099-01-02
    linkedPRs: [13]
    pullrequests: [14]
`,
			want: changelog.Edit{PR: 12, CVE: &changelog.CVE{
				ID:          "CVE-2099-0001",
				Title:       "A sample flaw",
				Description: "Widgets leak.",
				Issue:       "https://example.com/issues/3",
				Vector:      "CVSS:3.1/AV:N",
				Score:       6.5,
				Rating:      "Medium",
				Calculator:  "https://www.first.org/cvss/calculator/3.1#CVSS:3.1/AV:N",
				PRs:         []int{13, 14},
			}},
		},
		{
			name: "a CVE record with its own calculator",
			text: "pr: 12\ndatafields:\n  cve:\n    id: CVE-1\n    vector: CVSS:3.1/AV:N\n    calclink: https://example.com\n",
			want: changelog.Edit{PR: 12, CVE: &changelog.CVE{
				ID:         "CVE-1",
				Vector:     "CVSS:3.1/AV:N",
				Calculator: "https://example.com",
			}},
		},
		{
			name: "a vector with no version has no calculator",
			text: "pr: 12\ndatafields:\n  cve:\n    id: CVE-1\n    vector: AV:N/AC:L\n",
			want: changelog.Edit{PR: 12, CVE: &changelog.CVE{ID: "CVE-1", Vector: "AV:N/AC:L"}},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, warnings, err := maps.Parse("m.yaml", []byte(tt.text))
			if err != nil || len(warnings) > 0 {
				t.Fatalf("error: %v; warnings: %v", err, warnings)
			}
			tt.want.Body = tt.wantBody
			want := []maps.Map{{Edit: tt.want, File: "m.yaml", Line: 1}}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestParseDocuments(t *testing.T) {
	for _, tt := range []struct {
		name, text             string
		want, warnings, errors []string
	}{
		{name: "only a comment", text: "# Nothing yet.\n"},
		{
			name: "several documents, one of them empty",
			text: "---\npr: 2\n---\n---\npr: 1\n",
			want: []string{"m.yaml:2 #2", "m.yaml:5 #1"},
		},
		{
			name:     "unknown keys",
			text:     "pr: 1\ntext: Misplaced.\nreleasenote:\n  kind: [bug]\n",
			want:     []string{"m.yaml:1 #1"},
			warnings: []string{`m.yaml:2: unknown key "text"`, `m.yaml:4: unknown key "kind"; the nearest known here is "kinds"`},
		},
		{
			name:     "other YAML",
			text:     "owners: [dev-a]\n---\n- name: dev-b\n---\npr: 1\n",
			want:     []string{"m.yaml:5 #1"},
			warnings: []string{"m.yaml:1: this is not a map", "m.yaml:3: this is not a map"},
		},
		{
			name:     "a key in capitals is a broken map, not other YAML",
			text:     "PR: 1\n",
			warnings: []string{`m.yaml:1: unknown key "PR"`},
			errors:   []string{"m.yaml:1: the map names no pull request"},
		},
		{name: "a list of maps", text: "- pr: 1\n", errors: []string{"m.yaml:1: the document must be keys and values"}},
		{name: "bare text", text: "pr:1\n", errors: []string{"m.yaml:1: the document must be keys and values"}},
		{name: "a commit that is too short", text: "commit: abcdef\n", errors: []string{"m.yaml:1: the map names no pull request"}},
		{
			name:   "a CVE record with no ID",
			text:   "pr: 1\ndatafields:\n  cve:\n    title: A sample flaw\n",
			errors: []string{"m.yaml:1: the CVE record has no id"},
		},
		{
			name:   "a broken document hides no other",
			text:   "pr: one\n---\npr: 2\n---\npr: 3\nreleasenote:\n  sigs: node\n",
			want:   []string{"m.yaml:3 #2"},
			errors: []string{"m.yaml:1: pr must be a number", "m.yaml:7: sigs must be a list"},
		},
		{
			name:   "lines are counted the same with CRLF",
			text:   "\ufeffpr: 1\r\nreleasenote:\r\n  feature: perhaps\r\n",
			errors: []string{"m.yaml:3: feature must be true or false"},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, warnings, err := maps.Parse("m.yaml", []byte(tt.text))
			if diff := cmp.Diff(tt.want, places(got)); diff != "" {
				t.Error(diff)
			}
			checkMessages(t, errors.Join(warnings...), tt.warnings...)
			checkMessages(t, err, tt.errors...)
		})
	}
}

func TestLoad(t *testing.T) {
	for _, tt := range []struct {
		name                   string
		files                  map[string]string
		want, warnings, errors []string
	}{
		{name: "an empty folder"},
		{
			name: "YAML files at any depth, in order",
			files: map[string]string{
				"c.YAML":       "\ufeffpr: 4\r\n",
				"b.yaml/x.yml": "pr: 3\n",
				"a.yaml":       "pr: 2\n---\npr: 1\n",
				"README.md":    "pr: 5\n",
				"a.yaml.orig":  "pr: 6\n",
			},
			want: []string{"maps/a.yaml:1 #2", "maps/a.yaml:3 #1", "maps/b.yaml/x.yml:1 #3", "maps/c.YAML:1 #4"},
		},
		{
			name:     "warnings from every file",
			files:    map[string]string{"a.yaml": "pr: 1\nreviewer: dev-a\n", "team.yaml": "lead: dev-b\n"},
			want:     []string{"maps/a.yaml:1 #1"},
			warnings: []string{`maps/a.yaml:2: unknown key "reviewer"`, "maps/team.yaml:1: this is not a map"},
		},
		{
			name: "every broken file is named",
			files: map[string]string{
				"a.yaml":     "pr: 1\nreleasenote:\n  text: Fixed: a crash.\n",
				"b.yaml":     "pr: 2\n",
				"c.yaml":     "# No number.\nreleasenote:\n  text: Fixed.\n",
				"sub/d.yaml": "pr: 4\nreleasenote:\n  kinds: bug\n",
			},
			want: []string{"maps/b.yaml:1 #2"},
			errors: []string{
				"maps/a.yaml:3: invalid YAML",
				"maps/c.yaml:2: the map names no pull request",
				"maps/sub/d.yaml:3: kinds must be a list",
			},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			folder := fstest.MapFS{}
			for name, text := range tt.files {
				folder[name] = &fstest.MapFile{Data: []byte(text)}
			}
			got, warnings, err := maps.Load("maps", folder)
			if diff := cmp.Diff(tt.want, places(got)); diff != "" {
				t.Error(diff)
			}
			checkMessages(t, errors.Join(warnings...), tt.warnings...)
			checkMessages(t, err, tt.errors...)
		})
	}
}

func TestLoadNamesAMissingFolder(t *testing.T) {
	_, _, err := maps.Load("maps", os.DirFS(filepath.Join(t.TempDir(), "missing")))
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want an error that the folder does not exist", err)
	}
	checkMessages(t, err, "reading maps: ")
}
