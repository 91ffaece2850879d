package compat_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/release/compat"
)

const inline = "go-template:inline:"

func renderWith(spec string, release changelog.Release) (string, error) {
	text, err := compat.Template(spec, release, render.Options{Conventions: changelog.DefaultConventions(), GroupBy: "sig"})
	return string(text), err
}

func TestTemplateFields(t *testing.T) {
	group := func(title, name string) changelog.DownloadGroup {
		return changelog.DownloadGroup{Title: title, Files: []changelog.Download{{Name: name, URL: "url", SHA512: "sum"}}}
	}
	release := changelog.Release{
		Version:  "v1.1.0",
		Previous: "v1.0.0",
		Notes: []changelog.Note{
			{PR: 1, Author: "dev-a", Text: "Fixed a leak.", Kind: "regression"},
			{PR: 2, Author: "dev-a", Text: "Steadied a test.", Kind: "flake"},
			{PR: 3, Author: "dev-a", Text: "Cast a spell.", Kind: "wizardry"},
			{PR: 4, Author: "dev-a", Text: "Did something."},
			{PR: 5, Author: "dev-b", Text: "Removed a flag.", Kind: "bug", ActionRequired: true},
		},
		Downloads: []changelog.DownloadGroup{
			group("Source Code", "src"),
			group("Other Files", "other"),
			group("Client Binaries", "client"),
			group("Server Binaries", "server"),
			group("Node Binaries", "node"),
		},
		Images: []changelog.Image{{Name: "widgets", Architectures: []string{"arm64"}}},
		CVEs: []changelog.CVE{{
			ID:          "id",
			Title:       "title",
			Description: "words",
			Issue:       "issue",
			Vector:      "vector",
			Rating:      "Low",
			Calculator:  "https://example.com",
			Score:       2.5,
			PRs:         []int{1},
		}},
	}
	for template, want := range map[string]string{
		"{{.PreviousRevision}} {{.CurrentRevision}}":                                                     "v1.0.0 v1.1.0",
		"{{.NotesWithActionRequired}}":                                                                   "[Removed a flag. (#5, @dev-b)]",
		"{{(index .Notes 0).NoteEntries}}":                                                               "[Fixed a leak. (#1, @dev-a)]",
		"{{range .Notes}}{{.Kind}};{{end}}":                                                              "bug;Other (Cleanup or Flake);wizardry;Uncategorized;",
		"{{range .Notes}}{{prettyKind .Kind}};{{end}}":                                                   "Bug or Regression;Other (Cleanup or Flake);Wizardry;Uncategorized;",
		`{{prettyKind "unused"}}`:                                                                        "unused",
		"{{range .FileDownloads.Source}}{{.Name}} {{.URL}} {{.Checksum}}{{end}}":                         "src url sum",
		"{{with .FileDownloads}}{{.Client}}{{.Server}}{{.Node}}{{end}}":                                  "[{sum client url}][{sum server url}][{sum node url}]",
		"{{range .ImageDownloads}}{{.Name}} {{.Architectures}}{{end}}":                                   "widgets [arm64]",
		"{{range .CVEList}}{{.ID}} {{.Title}} {{.Description}} {{.TrackingIssue}} {{.LinkedPRs}}{{end}}": "id title words issue [1]",
		"{{range .CVEList}}{{.CVSSVector}} {{.CVSSRating}} {{.CVSSScore}} {{.CalcLink}}{{end}}":          "vector Low 2.5 https://example.com",
	} {
		got, err := renderWith(inline+template, release)
		if err != nil || got != want+"\n" {
			t.Errorf("%s: got %q and %v, want %q", template, got, err, want)
		}
	}
}

func TestATemplateCanTellThatThereAreNoDownloads(t *testing.T) {
	got, err := renderWith(inline+"{{if .FileDownloads}}some{{else}}none{{end}}", changelog.Release{})
	if err != nil || got != "none\n" {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestATemplateFileIsTrimmedAndEndsItsLinesWithLF(t *testing.T) {
	file := filepath.Join(t.TempDir(), "notes.tmpl")
	if err := os.WriteFile(file, []byte("\r\n# {{.CurrentRevision}}\r\nThanks.\r\n\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := renderWith("go-template:"+file, changelog.Release{Version: "v1.1.0"})
	if err != nil || got != "# v1.1.0\nThanks.\n" {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestABadTemplateIsNamedInTheError(t *testing.T) {
	for spec, want := range map[string]string{
		"notes.tmpl":               `must be go-template:default, go-template:FILE or go-template:inline:TEXT, not "notes.tmpl"`,
		"go-template:missing.tmpl": "missing.tmpl",
		inline + "{{if}}":          "the inline template:1",
		inline + "{{.Missing}}":    "can't evaluate field Missing",
	} {
		if _, err := renderWith(spec, changelog.Release{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}

func TestMergeJSON(t *testing.T) {
	const current = `{"2": {"text": "new"}}`
	release := changelog.Release{Omitted: []changelog.Omission{{PR: 3}}}
	for name, c := range map[string]struct{ old, want string }{
		"no earlier file":                     {"", "2: new"},
		"a blank file":                        {" \n", "2: new"},
		"another note stays":                  {`{"1": {"text": "old"}}`, "1: old; 2: new"},
		"the same pull request's is replaced": {`{"2": {"text": "old"}}`, "2: new"},
		"an omitted one goes":                 {`{"3": {"text": "old"}}`, "2: new"},
	} {
		t.Run(name, func(t *testing.T) {
			merged, err := compat.MergeJSON([]byte(c.old), []byte(current), release)
			if err != nil {
				t.Fatal(err)
			}
			if got := textsIn(t, merged); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestMergeJSONKeepsFieldsThatItDoesNotKnow(t *testing.T) {
	merged, err := compat.MergeJSON([]byte(`{"1": {"pr_body": "kept"}}`), []byte("{}"), changelog.Release{})
	if err != nil || !strings.Contains(string(merged), `"pr_body": "kept"`) {
		t.Errorf("got %s and %v", merged, err)
	}
}

func TestMergeJSONRefusesAFileOfSomethingElse(t *testing.T) {
	for _, old := range []string{"# Changelog", "[]", "null", `{"1": `} {
		_, err := compat.MergeJSON([]byte(old), []byte("{}"), changelog.Release{})
		if err == nil || !strings.Contains(err.Error(), "something other than notes") {
			t.Errorf("%s: got %v", old, err)
		}
	}
}
