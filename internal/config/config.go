// Package config reads .gatelog.yaml.
package config

import (
	"errors"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/internal/gates/pattern"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// FileName is where the config lives, at the root of the repository.
const FileName = ".gatelog.yaml"

// Config is a project's settings over the defaults. It has no setting for a
// host, so that a repository cannot choose where the token is sent.
type Config struct {
	SchemaVersion int `yaml:"schemaVersion"`
	// Release is the version in development.
	Release string `yaml:"release"`
	Tags    Tags   `yaml:"tags"`
	Next    Next   `yaml:"next"`
	// Components are the parts that are released by themselves, by name.
	Components map[string]Component  `yaml:"components"`
	Gates      Gates                 `yaml:"gates"`
	Notes      changelog.Conventions `yaml:"notes"`
	// Fragments are the layouts in which files hold notes, by name.
	Fragments map[string]Layout `yaml:"fragments"`
	Known     Known             `yaml:"known"`
	Changelog Changelog         `yaml:"changelog"`
	Downloads Downloads         `yaml:"downloads"`
	// Rules gives severities by the name of the rule.
	Rules   map[string]string `yaml:"rules"`
	Exports []Export          `yaml:"exports"`

	// Selected is the component that For has narrowed the config to. It is zero for the whole repository.
	Selected Selection `yaml:"-"`
}

// Next says which changes call for which version.
type Next struct {
	// MinorKinds are the kinds of note that count as features.
	MinorKinds        []string `yaml:"minorKinds"`
	UrgentRaisesMajor bool     `yaml:"urgentRaisesMajor"`
}

// Tags says how tags map to versions.
type Tags struct {
	// Prefix stands before the version in a release tag. Empty means "v" or nothing.
	Prefix string `yaml:"prefix"`
	// GateMajor replaces a tag's major version: with 1, v0.36.0 is gate version 1.36.
	GateMajor *uint `yaml:"gateMajor"`
}

// Gates says where gates are, and what they are held to.
type Gates struct {
	Paths         []string `yaml:"paths"`
	Registry      string   `yaml:"registry"`
	KEPs          string   `yaml:"keps"`
	LinkTags      []string `yaml:"linkTags"`
	RemovalWindow uint     `yaml:"removalWindow"`
	// Ignore are the paths whose mentions of gates are not about today's gates.
	Ignore []string `yaml:"ignore"`
	// Declarations are the project's own ways of declaring gates, by name.
	Declarations map[string]pattern.Settings `yaml:"declarations"`

	// HasWindow is set if the project chose RemovalWindow, and it is not just the default.
	HasWindow bool `yaml:"-"`
}

// Known lists labels, without their prefixes, for telling a slip from a label.
type Known struct {
	Kinds []string `yaml:"kinds"`
	SIGs  []string `yaml:"sigs"`
}

// Kinds returns the kinds of the sections, and the other known ones.
func (c Config) Kinds() []string {
	kinds := slices.Clone(c.Known.Kinds)
	for _, section := range c.Notes.Sections {
		kinds = append(kinds, section.Kinds...)
	}
	return kinds
}

// Changelog holds the look of a changelog, and defaults for the flags of the same names.
type Changelog struct {
	// File is where a release is written.
	File string `yaml:"file"`
	// Heading is the form of a release's title.
	Heading         string   `yaml:"heading"`
	GroupBy         string   `yaml:"groupBy"`
	Links           bool     `yaml:"links"`
	Template        string   `yaml:"template"`
	Maps            string   `yaml:"maps"`
	Contributors    bool     `yaml:"contributors"`
	Gates           bool     `yaml:"gates"`
	Dependencies    bool     `yaml:"dependencies"`
	DependencyLinks bool     `yaml:"dependencyLinks"`
	GoVersion       bool     `yaml:"goVersion"`
	Cumulative      bool     `yaml:"cumulative"`
	Prereleases     bool     `yaml:"prereleases"`
	Source          string   `yaml:"source"`
	EveryCommit     bool     `yaml:"everyCommit"`
	IncludeLabels   []string `yaml:"includeLabels"`
	ExcludeLabels   []string `yaml:"excludeLabels"`
	IncludePaths    []string `yaml:"includePaths"`
	ExcludePaths    []string `yaml:"excludePaths"`
}

// Downloads describes a release's files and images.
type Downloads struct {
	URL    string          `yaml:"url"`
	Groups []DownloadGroup `yaml:"groups"`
	Images []Image         `yaml:"images"`
}

// DownloadGroup takes the files that match one of its patterns and no earlier group's.
type DownloadGroup struct {
	Title string   `yaml:"title"`
	Files []string `yaml:"files"`
}

// Image is a container image that every release has.
type Image struct {
	Name          string   `yaml:"name"`
	Architectures []string `yaml:"architectures"`
	// URL is the page that its name links to.
	URL string `yaml:"url"`
}

// Export is a generated file that the project commits.
type Export struct {
	Format string `yaml:"format"`
	// Output is a file, or a folder for the format "website".
	Output string `yaml:"output"`
	// Package names the package of the format "go".
	Package string `yaml:"package"`
}

// ExportFormats are the forms in which a registry can be written.
func ExportFormats() []string {
	return []string{"registry", "kubernetes", "markdown", "website", "go", "html"}
}

// Default returns the config of a project that has none.
func Default() Config {
	c, _ := Parse(FileName, nil, nil) // a test shows that the defaults are valid
	return c
}

// Parse lays a config file, which may be empty, over the defaults. Its rules
// must be among ruleNames.
func Parse(name string, text []byte, ruleNames []string) (Config, error) {
	var c Config
	if err := yaml.Unmarshal(data.Defaults(), &c); err != nil {
		return c, err
	}
	root, err := yamlfile.Document(name, text)
	if err != nil {
		return c, err
	}
	if err := yamlfile.CheckSchemaVersion(name, root, 1); err != nil {
		return c, err
	}
	if err := yamlfile.Decode(name, root, &c); err != nil {
		return c, err
	}
	c.Gates.HasWindow = yamlfile.Field(yamlfile.Field(root, "gates"), "removalWindow").Value != ""
	v := validator{file: name, root: root}
	v.validate(&c, ruleNames)
	return c, errors.Join(v.errs...)
}
