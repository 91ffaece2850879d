package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/export"
)

const (
	begin, end = "<!-- BEGIN gatelog gates -->", "<!-- END gatelog gates -->"
	header     = "| Gate | Default | Stage | Since | Until | Link |\n|---|---|---|---|---|---|\n"
	table      = header + "| `Cache` | off | Alpha | 1.1 |  |  |\n"
	marked     = begin + "\n\n" + table + "\n" + end + "\n"
	needed     = "content_type: feature_gate\n_build:\n  list: never\n  render: false\n"
	stages     = "stages:\n  - stage: alpha\n    defaultValue: false\n    fromVersion: \"1.1\"\n"
	listed     = "- name: Cache\n  versionedSpecs:\n  - default: false\n    lockToDefault: false\n    preRelease: Alpha\n    version: \"1.1\"\n"
)

// exportOver returns what an export makes of a file.
func exportOver(t *testing.T, format, old string) (string, error) {
	t.Helper()
	registry, err := featuregates.Parse("gates.yaml", []byte("schemaVersion: 1\ngates: [{name: Cache, specs: [{version: '1.1', stage: Alpha}]}]"))
	if err != nil {
		t.Fatal(err)
	}
	target := config.Export{Format: format, Output: filepath.Join(t.TempDir(), "Cache")}
	if format == "markdown" || format == "website" || strings.HasPrefix(old, "# Page") {
		target.Output += ".md"
	}
	if err := os.WriteFile(target.Output, []byte(old), 0o666); err != nil {
		t.Fatal(err)
	}
	if format == "website" {
		target.Output = filepath.Dir(target.Output)
	}
	files, err := export.Files(registry, target, export.About{})
	if err != nil {
		return "", err
	}
	return string(files[0].New), nil
}

func TestExportsKeepWhatPeopleWrote(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	quoting := "See `" + begin + "`.\n\n```\n" + begin + "\n" + end + "\n```\n\n> " + end + "\n\n"
	tests := []struct{ name, format, old, want string }{
		{"quoted markers", "markdown", quoting + begin + "\n" + end + "\n", quoting + marked},
		{"only quoted markers", "markdown", quoting, quoting + marked},
		{"a marker in a sentence", "markdown", "Below " + begin + " is it.\n\n" + begin + "\n" + end + "\n", "Below " + begin + " is it.\n\n" + marked},
		{"markers in HTML", "markdown", "<details>\n" + begin + "\n" + end + "\n", "<details>\n" + marked},
		{"a placeholder", "markdown", begin + "\nTo do.\n" + end + "\n", marked},
		{"prose beside the table", "markdown", begin + "\nA.\n\n" + header + "| `Old` |\n\nB.\n" + end, begin + "\nA.\n\n" + table + "\nB.\n" + end},
		{"only prose between the markers", "markdown", begin + "\nRead this first.\n" + end, begin + "\nRead this first.\n\n" + table + "\n" + end},
		{"a renamed column", "markdown", begin + "\nA.\n\n| Own |\n\n| Name | Stage |\n" + end, begin + "\nA.\n\n| Own |\n\n" + table + end},
		{"mixed line endings", "markdown", "A.\r\nB.\n\n" + begin + end + "\nC.\n", "A.\r\nB.\n\n" + strings.TrimSuffix(crlf(marked), "\r\n") + "\nC.\n"},

		{"a new page", "website", "", "---\ntitle: Cache\n" + needed + "\n" + stages + "---\n"},
		{"only prose", "website", "Prose.\r\n", crlf("---\ntitle: Cache\n" + needed + "\n" + stages + "---\nProse.\n")},
		{
			"keys of any form", "website",
			"---\n# Top.\ntitle: The cache\n\"my key\": a\nstages:\n- stage: beta # Soon.\n\n# Next.\nx.y: |\n  a\n\n  b\n_build: {list: always}\ncontent_type: own\n\nremoved: true\n---\nProse.\n---\n",
			"---\n# Top.\ntitle: The cache\n\"my key\": a\n# Soon.\n" + stages + "\n# Next.\nx.y: |\n  a\n\n  b\n_build: {list: always}\ncontent_type: own\n---\nProse.\n---\n",
		},

		{
			"comments", "kubernetes",
			"# Licence.\n\n- name: Gone # Was here.\n# Above.\n- name: Cache\n  versionedSpecs:\n  # Within.\n  - version: \"1.0\" # Beside.\n    note: \"a # b\"\n# End.\n",
			"# Licence.\n\n# Above.\n# Within.\n# Beside.\n" + listed + "# Was here.\n# End.\n",
		},
	}
	for _, tt := range tests {
		for _, old := range []string{tt.old, tt.want} {
			got, err := exportOver(t, tt.format, old)
			if diff := cmp.Diff(tt.want, got); err != nil || diff != "" {
				t.Errorf("%s, over %q: %v\n%s", tt.name, old, err, diff)
			}
		}
	}
}

func TestARegistryKeepsItsComments(t *testing.T) {
	got, err := exportOver(t, "registry", "# Top.\ngates:\n  - name: Cache # Ask dev-a.\n    description: |\n      # Not a comment.\n")
	if err != nil || !strings.HasPrefix(got, "# Top.\n") || !strings.Contains(got, "  # Ask dev-a.\n  - name: Cache\n") || strings.Contains(got, "Not a") {
		t.Errorf("%v\n%s", err, got)
	}
	if again, _ := exportOver(t, "registry", got); again != got {
		t.Errorf("a second export gives\n%s", again)
	}
}

func TestExportsRefuseToLoseText(t *testing.T) {
	for _, tt := range []struct{ format, old, want string }{
		{"markdown", begin + "\nProse.\n", "or neither"},
		{"markdown", end + "\nProse.\n\n" + begin + "\n", "or neither"},
		{"markdown", "```\n" + marked, "close its fence"},
		{"markdown", strings.Replace(marked, "Link |", "Link | Notes |", 1), "a column that would be lost"},
		{"registry", "# Page\n\nProse.\n", "would replace all of this page"},
		{"website", "---\nstages:\n- stage: beta\n  note: Mine.\n---\n", `line 4: the stages are written anew, and "note" would be lost`},
		{"website", "---\ntitle: a: b\n---\n", "the front matter:2"},
		{"website", "---\n{title: a}\n---\n", "one key on each line"},
		{"website", "+++\ntitle = 'a'\n+++\n", "TOML"},
		{"go", "package features\n\nconst Cache = 1\n", "people wrote this Go file"},
		{"go", "// Package features is yet to come.\npackage features\n", ""},
		{"go", "// Code generated by a script. DO NOT EDIT.\n\npackage features\n\nconst Cache = 1\n", ""},
	} {
		_, err := exportOver(t, tt.format, tt.old)
		if (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%q: got %v, want %q", tt.old, err, tt.want)
		}
	}
}
