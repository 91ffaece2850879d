package maps_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

// writeFolder saves files in a new folder, and returns its path.
func writeFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestUpdate(t *testing.T) {
	for _, tt := range []struct {
		name           string
		files          map[string]string
		body           string
		wantFile, want string
	}{
		{
			name:     "a new file",
			files:    map[string]string{"other.yaml": "pr: 120\n"},
			wantFile: "pr-12-map.yaml",
			want:     "pr: 12\nreleasenote:\n  text: New.\n",
		},
		{
			name: "comments, other keys and other documents stay",
			files: map[string]string{"all.yaml": `# Reviewed by dev-a.
pr: 11
releasenote:
  text: Eleven.
---
pr: 12
reviewer: dev-b
releasenote:
  # Shortened.
  text: Old. # Keep it brief.
  kinds: [bug]
---
pr: 13
`},
			wantFile: "all.yaml",
			want: `# Reviewed by dev-a.
pr: 11
releasenote:
  text: Eleven.
---
pr: 12
reviewer: dev-b
releasenote:
  # Shortened.
  text: New. # Keep it brief.
  kinds: [bug]
---
pr: 13
`,
		},
		{
			name:     "the last file wins",
			files:    map[string]string{"a.yaml": "pr: 12\n", "b.yaml": "pr: 12\n", "c.yaml": "pr: 13\n"},
			wantFile: "b.yaml",
			want:     "pr: 12\nreleasenote:\n  text: New.\n",
		},
		{
			name:     "the last document wins",
			files:    map[string]string{"a.yaml": "pr: 12\nreleasenote:\n  text: A.\n---\npr: 12\nreleasenote:\n  text: B.\n"},
			wantFile: "a.yaml",
			want:     "pr: 12\nreleasenote:\n  text: A.\n---\npr: 12\nreleasenote:\n  text: New.\n",
		},
		{
			name:     "the usual file holds another pull request",
			files:    map[string]string{"pr-12-map.yaml": "pr: 21\n"},
			wantFile: "pr-12-map.yaml",
			want:     "pr: 21\n---\npr: 12\nreleasenote:\n  text: New.\n",
		},
		{
			name:     "a map that names the commit",
			files:    map[string]string{"a.yaml": "pr: 12\n", "z.yaml": "commit: abcdef0\n"},
			wantFile: "z.yaml",
			want:     "commit: abcdef0\npr: 12\nreleasenote:\n  text: New.\n",
		},
		{
			name:     "the other documents stay byte for byte",
			files:    map[string]string{"a.yaml": "# Only a comment.\n--- # Twelve.\npr: 12\n---\n# pr: 13\n---\n\npr:   14\n"},
			wantFile: "a.yaml",
			want:     "# Only a comment.\n--- # Twelve.\npr: 12\nreleasenote:\n  text: New.\n---\n# pr: 13\n---\n\npr:   14\n",
		},
		{
			name:     "a map that is commented out stays",
			files:    map[string]string{"pr-12-map.yaml": "# pr: 12"},
			wantFile: "pr-12-map.yaml",
			want:     "# pr: 12\n---\npr: 12\nreleasenote:\n  text: New.\n",
		},
		{
			name:     "a document on the line of its separator",
			files:    map[string]string{"a.yaml": "--- {pr: 12}\n--- {pr: 13}\n"},
			wantFile: "a.yaml",
			want:     "---\n{pr: 12, releasenote: {text: New.}}\n--- {pr: 13}\n",
		},
		{
			name:     "a text replaces entries",
			files:    map[string]string{"a.yaml": "pr: 12\nreleasenote:\n  verbatim: true\n  entries: [{text: A.}]\n"},
			wantFile: "a.yaml",
			want:     "pr: 12\nreleasenote:\n  text: New.\n",
		},
		{
			name:     "CRLF stays",
			files:    map[string]string{"a.yaml": "pr: 12\r\nreleasenote:\r\n  text: Old.\r\n"},
			wantFile: "a.yaml",
			want:     "pr: 12\r\nreleasenote:\r\n  text: New.\r\n",
		},
		{
			name:     "the description is recorded exactly",
			files:    map[string]string{"a.yaml": "pr: 12\npr_body: Old.\n"},
			body:     " One \r\nTwo\n",
			wantFile: "a.yaml",
			want:     "pr: 12\n" + `pr_body: " One \r\nTwo\n"` + "\nreleasenote:\n  text: New.\n",
		},
		{
			name:     "an unknown description leaves the recorded one",
			files:    map[string]string{"a.yaml": "pr: 12\npr_body: Old.\n"},
			wantFile: "a.yaml",
			want:     "pr: 12\npr_body: Old.\nreleasenote:\n  text: New.\n",
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := writeFolder(t, tt.files)
			existing, _, err := maps.Load(dir, os.DirFS(dir))
			if err != nil {
				t.Fatal(err)
			}
			pr := changelog.PullRequest{Number: 12, Body: tt.body, MergeCommit: "abcdef0123"}
			files, err := maps.Update(dir, existing, maps.Change{Merge: changelog.Merge{PullRequest: pr}, Fields: maps.Fields{Text: new("New.")}})
			if err != nil {
				t.Fatal(err)
			}
			change := files[0]
			if want := filepath.Join(dir, tt.wantFile); change.Path != want {
				t.Errorf("it changes %s, want %s", change.Path, want)
			}
			if diff := cmp.Diff(tt.want, string(change.New)); diff != "" {
				t.Error(diff)
			}
			if onDisk, _ := os.ReadFile(change.Path); string(onDisk) != tt.files[tt.wantFile] {
				t.Errorf("it wrote %q, but should only return the change", onDisk)
			}
		})
	}
}

func TestUpdateRefusesABrokenFile(t *testing.T) {
	for _, tt := range []struct{ text, want string }{
		{"pr: 12\nreleasenote:\n  text: Fixed: a crash.\n", "pr-12-map.yaml:3: invalid YAML"},
		{"pr: 12\nreleasenote:\n  kinds: bug\n", "pr-12-map.yaml:3: kinds must be a list"},
	} {
		dir := writeFolder(t, map[string]string{"pr-12-map.yaml": tt.text})
		_, err := maps.Update(dir, nil, maps.Change{Merge: changelog.Merge{PullRequest: changelog.PullRequest{Number: 12}}, Fields: maps.Fields{Text: new("New.")}})
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%q: got %v, want %q", tt.text, err, tt.want)
		}
	}
}
