package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Layout is one way of keeping notes in files until the release.
type Layout struct {
	// Folder holds the files. An empty one turns the layout off.
	Folder     string     `yaml:"folder"`
	FolderFrom FolderFrom `yaml:"folderFrom"`
	// Pattern is the path of a fragment below the folder. Its {number}, {kind} and {author} say those of the note.
	Pattern string `yaml:"pattern"`
	// Files are patterns for the names of fragments, and Ignore for other files that belong in the folder.
	Files  []string `yaml:"files"`
	Ignore []string `yaml:"ignore"`
	// Format is "yaml", "text" or "blocks".
	Format string `yaml:"format"`
	// Numbered says that a file's name starts with the number of its pull request.
	Numbered bool         `yaml:"numbered"`
	Keys     FragmentKeys `yaml:"keys"`
	// Kinds, if any, are all that a fragment may have.
	Kinds []string `yaml:"kinds"`
	// DeveloperAudience makes a developer note, if it is a fragment's only audience.
	DeveloperAudience string `yaml:"developerAudience"`
}

// FolderFrom names another tool's config, whose keys each replace a step of the layout's folder. Its kinds and components count too.
type FolderFrom struct {
	Files []string `yaml:"files"`
	Keys  []string `yaml:"keys"`
}

// FragmentKeys say where a YAML fragment has each part of its note.
type FragmentKeys struct {
	Text     string `yaml:"text"`
	Detail   string `yaml:"detail"`
	Kind     string `yaml:"kind"`
	Scope    string `yaml:"scope"`
	Issues   string `yaml:"issues"`
	Audience string `yaml:"audience"`
	// Project names the component that a fragment is for, where several share a folder.
	Project string `yaml:"project"`
}

// holes give the form of each in a pattern. A name that starts with "+" stands for no number, and a counter may follow a kind, as towncrier has it.
func holes() map[string]string {
	return map[string]string{"{number}": `(?:(?P<number>\d{1,9})|\+[^/.]*)`, "{kind}": `(?P<kind>[^/.]+?)(?:\.\d+)?`, "{author}": `(?P<author>[\w-]+)`, "*": `[^/]*`}
}

var patternPart = regexp.MustCompile(`\{[^{}]*\}|\*+|[^{*]+|\{`)

// CompilePattern returns nil if the layout has none. The expression matches a path below the folder, and has a group for each hole.
func (l Layout) CompilePattern() (*regexp.Regexp, error) {
	if l.Pattern == "" {
		return nil, nil
	}
	var expression strings.Builder
	parts := patternPart.FindAllString(l.Pattern, -1)
	for i, part := range parts {
		form, isHole := holes()[part]
		switch {
		case !isHole && strings.ContainsAny(part, "{}*?["):
			return nil, fmt.Errorf("%q has no meaning in a pattern; use {number}, {kind}, {author} and *", part)
		case !isHole:
			form = regexp.QuoteMeta(part)
		case part != "*" && slices.Contains(parts[:i], part):
			return nil, fmt.Errorf("the pattern has %s twice; make one of them *", part)
		case part == "{kind}" && i+1 < len(parts) && parts[i+1] == "*":
			form = strings.Replace(form, "+?", "+", 1) // or the star would take all but its first letter
		}
		expression.WriteString(form)
	}
	return regexp.Compile("^" + expression.String() + "$")
}
