package release

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/notes/titles"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// gitHubConfig is .github/release.yml, which shapes the notes that GitHub generates.
type gitHubConfig struct {
	Changelog struct {
		Exclude    gitHubExclusion  `yaml:"exclude"`
		Categories []gitHubCategory `yaml:"categories"`
	} `yaml:"changelog"`
}

type gitHubExclusion struct {
	Labels  []string `yaml:"labels"`
	Authors []string `yaml:"authors"`
}

type gitHubCategory struct {
	Title   string          `yaml:"title"`
	Labels  []string        `yaml:"labels"`
	Exclude gitHubExclusion `yaml:"exclude"`
}

// WithGitHubCategories adds to some conventions the sections and the exclusions of a tree's .github/release.yml.
func WithGitHubCategories(c changelog.Conventions, files fs.FS) (changelog.Conventions, error) {
	config, err := readGitHubConfig(files)
	if err != nil {
		return c, err
	}
	own := map[string]string{}
	for _, name := range config.Changelog.Exclude.Labels {
		own[strings.ToLower(name)] = changelog.None
	}
	var sections []changelog.Section
	var groups []changelog.LabelGroup
	for _, category := range config.Changelog.Categories {
		group := changelog.LabelGroup{Labels: category.Labels, ExcludeLabels: category.Exclude.Labels, ExcludeLogins: category.Exclude.Authors}
		if slices.Equal(category.Labels, []string{"*"}) {
			c.Headings.Uncategorized = category.headingForRest(c.Headings.Uncategorized)
		} else {
			section := category.section(c, own, sections)
			sections = append(sections, section)
			group.Kind = section.Kinds[0]
		}
		groups = append(groups, group)
	}
	if !hasOwnSections(c) {
		c.LabelGroups = groups
	}
	// A project that has set its own sections keeps them first.
	if len(sections) == 0 || hasOwnSections(c) {
		c.Sections = slices.Concat(c.Sections, sections)
	} else {
		c.Sections = slices.Concat(sections, c.Sections)
	}
	c.Titles.SkipAuthors = slices.Concat(c.Titles.SkipAuthors, config.Changelog.Exclude.Authors)
	c.PlainLabels = maps.Clone(c.PlainLabels)
	maps.Copy(c.PlainLabels, own)
	return c, nil
}

func hasOwnSections(c changelog.Conventions) bool {
	return !slices.EqualFunc(c.Sections, changelog.DefaultConventions().Sections, sameSection)
}

func sameSection(a, b changelog.Section) bool {
	return a.Title == b.Title && slices.Equal(a.Kinds, b.Kinds)
}

// headingForRest returns the title of the category that takes any label, unless the config has set that heading.
func (g gitHubCategory) headingForRest(configured string) string {
	if configured != changelog.DefaultConventions().Headings.Uncategorized {
		return configured
	}
	return cmp.Or(inert.Cell(g.Title), configured)
}

// isForBreakingChanges reports whether the title is "Breaking Changes", with any signs around it.
func (g gitHubCategory) isForBreakingChanges() bool {
	words := strings.TrimRightFunc(g.Title, func(r rune) bool { return !unicode.IsLetter(r) })
	return titles.SaysBreaking(words + ":") // as a note would start
}

// section returns the category as a section, with at least one kind that no earlier one has.
// It records in meanings the kind of each label that has none there yet.
func (g gitHubCategory) section(c changelog.Conventions, meanings map[string]string, earlier []changelog.Section) changelog.Section {
	isUrgent := g.isForBreakingChanges()
	var kinds []string
	for _, name := range g.Labels {
		name = strings.ToLower(name)
		if meanings[name] != "" || name == "*" {
			continue
		}
		// An unknown label is a kind of its own name.
		bare, _ := label.Cut(name, c.Labels.Kind)
		meanings[name] = cmp.Or(c.PlainLabels[name], c.Categories[bare], c.Titles.Types[bare], bare)
		if isUrgent {
			meanings[name] = changelog.Urgent
		}
		if meanings[name] == changelog.None && c.PlainLabels[name] == "" {
			meanings[name] = bare // a category for work on CI asks for it
		}
		kinds = append(kinds, meanings[name], bare)
	}
	kinds = slices.DeleteFunc(kinds, func(kind string) bool {
		isTaken := slices.ContainsFunc(earlier, func(s changelog.Section) bool { return slices.Contains(s.Kinds, kind) })
		return isTaken || kind == changelog.Urgent
	})
	if len(kinds) == 0 {
		kinds = []string{fmt.Sprint("category-", len(earlier)+1)}
	}
	return changelog.Section{Title: inert.Cell(g.Title), Kinds: kinds}
}

func readGitHubConfig(files fs.FS) (gitHubConfig, error) {
	var config gitHubConfig
	for _, name := range []string{".github/release.yml", ".github/release.yaml"} {
		text, err := textfile.ReadFS(files, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return config, err
		}
		root, err := yamlfile.Document(name, text)
		if err != nil {
			return config, err
		}
		_, err = yamlfile.DecodeLoosely(name, root, &config) // GitHub knows more keys
		return config, err
	}
	return config, nil
}
