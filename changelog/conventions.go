package changelog

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/data"
)

// Conventions are what differs between projects. They are the "notes" part of
// .gatelog.yaml. The zero value stands for [DefaultConventions], which is also
// where to start for changing some of them.
type Conventions struct {
	Labels Labels `yaml:"labels"`
	// Sections are in order of priority. A note goes to the first that has one of its kinds.
	Sections []Section `yaml:"sections"`
	Headings Headings  `yaml:"headings"`
	// Spellings gives the written form of a label, or of a word in one: "api" is "API".
	Spellings map[string]string `yaml:"spellings"`
	// BackportBots are logins whose backports are credited to the original author.
	BackportBots []string `yaml:"backportBots"`
	// DeveloperNotes publishes dev-release-note blocks.
	DeveloperNotes bool `yaml:"developerNotes"`
	// Capitalize makes the first letter of each entry upper-case.
	Capitalize bool `yaml:"capitalize"`
	// Shipped says what becomes of a note that a patch release already carried:
	// "keep", "mark" or "drop".
	Shipped string `yaml:"shipped"`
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
// returns c, with the default for each heading that must not be empty.
func (c Conventions) OrDefault() Conventions {
	if reflect.ValueOf(c).IsZero() {
		return DefaultConventions()
	}
	if c.Headings.Urgent == "" || c.Headings.Uncategorized == "" {
		defaults := DefaultConventions().Headings
		c.Headings.Urgent = cmp.Or(c.Headings.Urgent, defaults.Urgent)
		c.Headings.Uncategorized = cmp.Or(c.Headings.Uncategorized, defaults.Uncategorized)
	}
	return c
}

// Validate returns an error for a setting that has no meaning.
func (c Conventions) Validate() error {
	if !slices.Contains([]string{"", "keep", "mark", "drop"}, c.Shipped) {
		return fmt.Errorf("Conventions.Shipped is %q; set it to keep, mark or drop", c.Shipped)
	}
	return nil
}
