package changelog

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/data"
)

// Conventions are what differs between projects. They are the "notes" part of
// .gatelog.yaml. The zero value stands for [DefaultConventions], which is also
// where to start for changing some of them.
type Conventions struct {
	// From lists where notes come from: [FromBlocks], [FromTitles] or [FromFragments].
	// For each pull request the first that has one counts. Empty means blocks.
	From   []string `yaml:"from"`
	Labels Labels   `yaml:"labels"`
	// Sections are in order of priority. A note goes to the first that has one of its kinds.
	Sections []Section `yaml:"sections"`
	Headings Headings  `yaml:"headings"`
	// Spellings gives the written form of a label, or of a word in one: "api" is "API".
	Spellings map[string]string `yaml:"spellings"`
	// BackportBots are logins whose backports are credited to the original author.
	BackportBots []string `yaml:"backportBots"`
	// DependencyBots are what the logins and the branches of such bots start with.
	DependencyBots []string `yaml:"dependencyBots"`
	// Exempt says who need not write a note.
	Exempt Exempt `yaml:"exempt"`
	// DeveloperNotes publishes dev-release-note blocks.
	DeveloperNotes bool `yaml:"developerNotes"`
	// Capitalize makes the first letter of each entry upper-case.
	Capitalize bool `yaml:"capitalize"`
	// Shipped says what becomes of a note that a patch release already carried:
	// "keep", "mark" or "drop".
	Shipped string `yaml:"shipped"`
	// Fold lists in one entry the notes that are the same, those that an edit
	// merges, and repeated bumps of one dependency.
	Fold   bool   `yaml:"fold"`
	Fences Fences `yaml:"fences"`
	Titles Titles `yaml:"titles"`
	// Categories give the meaning of a fragment's kind, and of the KIND in
	// "release-note:KIND". A meaning is a kind, [Urgent] or [None]. Any other word is a kind itself.
	Categories map[string]string `yaml:"categories"`
	// Brackets give the meaning of a kind such as "[BUGFIX]" at the start of a title, or of a line of a block.
	Brackets map[string]string `yaml:"brackets"`
	// OnlyActionRequired is for release-notes, to which no other words make a block urgent.
	OnlyActionRequired bool `yaml:"-"`
	// LabelGroups come from .github/release.yml.
	LabelGroups []LabelGroup `yaml:"-"`
	// PlainLabels give the meaning of a label such as "bug", for titles and fragments.
	PlainLabels map[string]string `yaml:"plainLabels"`
}

// The sources of notes.
const (
	FromBlocks    = "blocks"
	FromTitles    = "titles"
	FromFragments = "fragments"
)

// The meanings that are not kinds.
const (
	// Urgent makes a note require action.
	Urgent = "urgent"
	// None says that there is no note.
	None = "none"
)

// Exempt are the authors who need not write a note. One that they do write is published.
type Exempt struct {
	Authors        []string `yaml:"authors"`
	DependencyBots bool     `yaml:"dependencyBots"`
}

// IsExempt reports whether a pull request's author need not write a note.
func (c Conventions) IsExempt(pr PullRequest) bool {
	// The branch alone is not enough, since a person can name one as a bot would.
	isDependencyBot := c.IsDependencyBot(pr) && c.IsBot(pr.Author)
	return c.Exempt.DependencyBots && isDependencyBot || slices.ContainsFunc(c.Exempt.Authors, pr.isBy)
}

// Fences name, in lower case, the blocks of a description that hold notes.
type Fences struct {
	// Tags say what a fence such as "release-note" holds: "note", "developer", or a note with some meaning.
	Tags map[string]string `yaml:"tags"`
	// Categories give the meaning of the first word of a fence such as "bugfix operator".
	Categories map[string]string `yaml:"categories"`
	// Audiences say whether its second word makes a "note", or one for a "developer".
	Audiences map[string]string `yaml:"audiences"`
}

// Titles say how a title is read as a note.
type Titles struct {
	// Types give the meaning of the "feat" in "feat(api): text".
	Types map[string]string `yaml:"types"`
	// Symbols give the meaning of any other start of a title, such as "✨".
	Symbols map[string]string `yaml:"symbols"`
	// Require is "type" or "symbol" if each title must start with one.
	Require string `yaml:"require"`
	// Skip are regular expressions, in which letter case does not matter, for titles that only prepare a release.
	// In one, {version} stands for the release's own number.
	Skip []string `yaml:"skip"`
	// SkipAuthors are logins whose titles are no notes.
	SkipAuthors []string `yaml:"skipAuthors"`
	// SkipBotPaths are folders such as ".github". A bot's change that keeps to them is no note.
	SkipBotPaths []string `yaml:"skipBotPaths"`
	// SkipUntyped leaves out the titles that have no type and no symbol, and SkipCommits the commits of no pull request.
	SkipUntyped bool `yaml:"skipUntyped"`
	SkipCommits bool `yaml:"skipCommits"`
	// OnlyLabels, if any, makes notes only of the pull requests with one of them.
	OnlyLabels []string `yaml:"onlyLabels"`
}

// Reads reports whether notes come from a source, such as [FromTitles].
func (c Conventions) Reads(source string) bool { return slices.Contains(c.from(), source) }

func (c Conventions) from() []string {
	if len(c.From) == 0 {
		return []string{FromBlocks}
	}
	return c.From
}

// Labels names the labels that carry meaning. The first three are prefixes.
type Labels struct {
	Kind           string `yaml:"kind"`
	SIG            string `yaml:"sig"`
	Area           string `yaml:"area"`
	None           string `yaml:"none"`
	ActionRequired string `yaml:"actionRequired"`
}

// Section is a heading under "Changes by Kind".
type Section struct {
	Title string   `yaml:"title"`
	Kinds []string `yaml:"kinds"`
}

// Headings are the fixed headings of a changelog. They can be set, since scripts search for them.
type Headings struct {
	Urgent        string `yaml:"urgent"`
	UrgentWarning string `yaml:"urgentWarning"`
	Uncategorized string `yaml:"uncategorized"`
}

// DefaultConventions returns the conventions of Kubernetes.
func DefaultConventions() Conventions {
	var defaults struct{ Notes Conventions }
	if err := yaml.Unmarshal(data.Defaults(), &defaults); err != nil {
		panic(err) // the file is compiled in
	}
	return defaults.Notes
}

// leadingKind returns the kind that chooses a note's section.
func (c Conventions) leadingKind(kinds []string) string {
	for _, section := range c.Sections {
		for _, kind := range section.Kinds {
			if slices.Contains(kinds, kind) {
				return kind
			}
		}
	}
	if len(kinds) == 0 {
		return ""
	}
	return slices.Min(kinds)
}

// OrDefault returns [DefaultConventions] if c is the zero value. Otherwise it
// returns c, with the default for each heading and map that must not be empty.
func (c Conventions) OrDefault() Conventions {
	if reflect.ValueOf(c).IsZero() {
		return DefaultConventions()
	}
	if c.Headings.Urgent == "" || c.Headings.Uncategorized == "" {
		defaults := DefaultConventions().Headings
		c.Headings.Urgent = cmp.Or(c.Headings.Urgent, defaults.Urgent)
		c.Headings.Uncategorized = cmp.Or(c.Headings.Uncategorized, defaults.Uncategorized)
	}
	if c.Fences.Tags == nil {
		c.Fences = DefaultConventions().Fences
	}
	return c
}

// Validate returns an error for a setting that has no meaning.
func (c Conventions) Validate() error {
	if !slices.Contains([]string{"", "keep", "mark", "drop"}, c.Shipped) {
		return fmt.Errorf("Conventions.Shipped is %q; set it to keep, mark or drop", c.Shipped)
	}
	for _, source := range c.From {
		if !slices.Contains([]string{FromBlocks, FromTitles, FromFragments}, source) {
			return fmt.Errorf("Conventions.From has %q; use blocks, titles or fragments", source)
		}
	}
	for _, pattern := range c.Titles.Skip {
		if _, err := regexp.Compile(pattern); err != nil {
			return fmt.Errorf("Conventions.Titles.Skip: %w", err)
		}
	}
	return nil
}
