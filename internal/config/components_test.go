package config

import (
	"fmt"
	"strings"
	"testing"
)

const twoComponents = `
release: api/v1.2.0
gates: {paths: [api/features, tools], registry: web/gates.yaml}
changelog: {file: CHANGELOG/}
exports: [{format: markdown, output: gates.md}]
downloads: {images: [{name: all}]}
components:
  api: {tagPrefix: api/v}
  site: {path: ./web/, tagPrefix: site-, maps: edits}
  docs: {path: web/docs}
`

func TestAComponentHasItsOwnSettings(t *testing.T) {
	c, err := Parse("c.yaml", []byte(twoComponents), nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"":     "api/v1.2.0 [api/features tools] web/gates.yaml .gatelog/maps CHANGELOG/ 1 1 []",
		"api":  "api/v1.2.0 [api/features]  api/.gatelog/maps api/CHANGELOG/ 0 0 []",
		"site": " [] web/gates.yaml edits web/CHANGELOG/ 0 0 [web/docs]",
		"docs": " []  web/docs/.gatelog/maps web/docs/CHANGELOG/ 0 1 []",
	} {
		own := c.For(name)
		got := fmt.Sprintln(own.Release, own.Gates.Paths, own.Gates.Registry, own.Changelog.Maps, own.Changelog.File,
			len(own.Exports), len(own.Downloads.Images), own.Selected.Nested)
		if got != want+"\n" {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
	c.Changelog.File = "CHANGELOG/{component}/{minor}.md"
	if got := c.For("site").Changelog.File; got != "CHANGELOG/site/{minor}.md" {
		t.Errorf("a path with a place for the name became %s", got)
	}
}

func TestOwners(t *testing.T) {
	c, _ := Parse("c.yaml", []byte(twoComponents), nil)
	for tag, want := range map[string]string{
		"api/v1.0.0": "api", "refs/tags/api/v1.0.0": "api", "site-1.0.0": "site", "site-v1.0.0": "site", "web/v1.0.0": "site",
		"v1.0.0": "", "site-chart-1.0.0": "", "api/main": "",
	} {
		if got := c.OwnerOfTag(tag); got != want {
			t.Errorf("%s: got %q, want %q", tag, got, want)
		}
	}
	for files, want := range map[string]string{"api/a api/b/c": "api", "web/docs/a": "docs", "web/a web/docs/a": "", "api/a README.md": "api", "api/a main.go": "", "apis/a": "", "": ""} {
		if got := c.OwnerOfFiles(strings.Fields(files)); got != want {
			t.Errorf("%s: got %q, want %q", files, got, want)
		}
	}
}
