package config

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/pattern"
	"github.com/gatelog/gatelog/internal/text/spelling"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// validator collects the faults of one config file.
type validator struct {
	file string
	root *yaml.Node
	errs []error
}

// validate checks each setting. It also brings paths and link tags into their usual form.
func (v *validator) validate(c *Config, ruleNames []string) {
	v.checkRelease(c.Release)
	v.checkNotes(c.Notes)
	for _, name := range slices.Sorted(maps.Keys(c.Fragments)) {
		c.Fragments[name] = v.checkLayout("fragments."+name, c.Fragments[name])
	}
	v.oneOf("notes.shipped", c.Notes.Shipped, "keep", "mark", "drop")
	for i, tag := range c.Gates.LinkTags {
		c.Gates.LinkTags[i] = strings.ToLower(strings.TrimSuffix(tag, ":"))
		v.oneOf("gates.linkTags", c.Gates.LinkTags[i], decl.LinkTags()...)
	}
	v.checkDeclarations(c.Gates.Declarations)
	v.checkRules(ruleNames)
	v.cleanPaths(c)
	v.checkExports("exports", c.Exports)
	v.checkChangelog(&c.Changelog)
	for _, name := range c.ComponentNames() {
		c.Components[name] = v.checkComponent(name, c.Components[name])
	}
	for _, group := range c.Downloads.Groups {
		v.checkPatterns("downloads.groups", group.Files)
	}
}

func (v *validator) checkDeclarations(patterns map[string]pattern.Settings) {
	for _, name := range slices.Sorted(maps.Keys(patterns)) {
		settings := patterns[name]
		isSwitchedOff := settings.Match == "" && settings.Stages == nil
		if _, err := pattern.Compile(name, settings); err != nil && !isSwitchedOff {
			v.fail("gates.declarations."+name, err.Error())
		}
	}
}

func (v *validator) checkNotes(notes changelog.Conventions) {
	for _, source := range notes.From {
		v.oneOf("notes.from", source, changelog.FromBlocks, changelog.FromTitles, changelog.FromFragments)
	}
	if notes.Titles.Require != "" {
		v.oneOf("notes.titles.require", notes.Titles.Require, "type", "symbol")
	}
	for _, expression := range notes.Titles.Skip {
		if _, err := regexp.Compile(expression); err != nil {
			v.fail("notes.titles.skip", err.Error())
		}
	}
	v.checkLowerCase("notes.titles.types", notes.Titles.Types)
	v.checkLowerCase("notes.fences.tags", notes.Fences.Tags)
	v.checkLowerCase("notes.fences.categories", notes.Fences.Categories)
	v.checkLowerCase("notes.fences.audiences", notes.Fences.Audiences)
	v.checkLowerCase("notes.categories", notes.Categories)
}

// checkLowerCase refuses a word that could never match, since what people write is read in lower case.
func (v *validator) checkLowerCase(key string, meanings map[string]string) {
	for _, word := range slices.Sorted(maps.Keys(meanings)) {
		if word != strings.ToLower(word) {
			v.fail(key+"."+word, "write it in lower case, which stands for any")
		}
	}
}

func (v *validator) checkLayout(key string, layout Layout) Layout {
	written := yamlfile.Field(yamlfile.Field(v.root, "fragments"), strings.TrimPrefix(key, "fragments."))
	isTurnedOff := len(written.Content) == 0 || yamlfile.Field(written, "folder").Kind != 0
	if layout.Folder == "" && isTurnedOff {
		return layout
	}
	if layout.Folder == "" {
		layout.Folder, layout.Pattern = splitPattern(layout.Pattern)
	}
	if layout.Folder == "" {
		v.fail(key, "it can match nothing; give it a folder")
		return layout
	}
	v.cleanPath(key+".folder", &layout.Folder)
	v.checkMatchable(key, layout)
	v.oneOf(key+".format", layout.Format, "yaml", "text", "blocks")
	v.checkPatterns(key+".files", layout.Files)
	v.checkPatterns(key+".ignore", layout.Ignore)
	if len(layout.Files) == 0 {
		layout.Files = []string{"*"}
	}
	if layout.Format == "yaml" && layout.Keys.Text == "" {
		v.fail(key+".keys", "name the key that holds the text")
	}
	return layout
}

// splitPattern returns the folders that a whole path starts with, and the rest.
func splitPattern(pattern string) (folder, rest string) {
	literal := pattern
	if at := strings.IndexAny(pattern, "{*"); at >= 0 {
		literal = pattern[:at]
	}
	folder, _ = path.Split(literal)
	return strings.TrimSuffix(folder, "/"), pattern[len(folder):]
}

// checkMatchable refuses a layout that no file can fit, since its notes would be missing in silence.
func (v *validator) checkMatchable(key string, layout Layout) {
	if _, err := layout.CompilePattern(); err != nil {
		v.fail(key+".pattern", err.Error())
	}
	hasFolder := func(name string) bool { return strings.Contains(name, "/") }
	switch {
	case strings.ContainsAny(layout.Folder, "*{"):
		v.fail(key+".folder", "it is one folder's path, and can match nothing; put the rest into pattern")
	case slices.ContainsFunc(layout.Files, hasFolder):
		v.fail(key+".files", "these are names, so one with a slash can match nothing; use pattern for a path")
	case slices.Contains(layout.Ignore, "*"):
		v.fail(key+".ignore", "it leaves no file to be a fragment")
	case layout.Pattern != "" && !fs.ValidPath(layout.Pattern):
		v.fail(key+".pattern", "it can match nothing; give a path below the folder")
	case strings.HasPrefix(layout.Pattern, layout.Folder+"/"):
		v.fail(key+".pattern", "it is a path below the folder; leave out "+layout.Folder+"/")
	}
}

func (v *validator) checkRelease(release string) {
	if release == "" || release == tagname.Next {
		return
	}
	if _, err := tagname.ParseLine(release); err != nil {
		v.fail("release", err.Error())
	}
}

// checkRules reads the rules from the YAML, so that faults come in the order of the file.
func (v *validator) checkRules(ruleNames []string) {
	for rule, severity := range yamlfile.Pairs(yamlfile.Field(v.root, "rules")) {
		key := "rules." + rule.Value
		if !slices.Contains(ruleNames, rule.Value) {
			nearest, _ := spelling.Nearest(rule.Value, ruleNames)
			v.fail(key, fmt.Sprintf("there is no such rule; the nearest is %q", nearest))
		}
		v.oneOf(key, severity.Value, "error", "warning", "note", "off")
	}
}

func (v *validator) cleanPaths(c *Config) {
	for i := range c.Gates.Paths {
		v.cleanPath("gates.paths", &c.Gates.Paths[i])
	}
	v.checkPatterns("gates.ignore", c.Gates.Ignore)
	v.cleanPath("gates.registry", &c.Gates.Registry)
	v.cleanPath("gates.keps", &c.Gates.KEPs)
}

func (v *validator) checkExports(key string, exports []Export) {
	for i, export := range exports {
		v.oneOf(key, export.Format, ExportFormats()...)
		if export.Output == "" {
			v.fail(key, "an export has no output; name its file")
		}
		v.cleanPath(key, &exports[i].Output)
	}
}

func (v *validator) checkPatterns(key string, patterns []string) {
	for _, glob := range patterns {
		if _, err := path.Match(glob, ""); err != nil {
			v.fail(key, fmt.Sprintf("%q is no pattern; close its brackets", glob))
		}
	}
}

// fail records a fault in a key such as "gates.paths". Its line is that of the
// deepest part of the key that the file has.
func (v *validator) fail(key, message string) {
	node := v.root
	line := node.Line
	for name := range strings.SplitSeq(key, ".") {
		node = yamlfile.Field(node, name)
		line = max(line, node.Line)
	}
	v.errs = append(v.errs, fmt.Errorf("%s:%d: %s: %s", v.file, line, key, message))
}

func (v *validator) oneOf(key, value string, allowed ...string) {
	if !slices.Contains(allowed, value) {
		v.fail(key, fmt.Sprintf("%q is not one of %s", value, strings.Join(allowed, ", ")))
	}
}

// cleanPath cleans a path in place, and refuses one that leaves the repository.
func (v *validator) cleanPath(key string, name *string) {
	if *name == "" {
		return
	}
	*name = path.Clean(strings.ReplaceAll(*name, `\`, "/"))
	if !filepath.IsLocal(*name) {
		v.fail(key, fmt.Sprintf("%q is outside the repository; give a path from its root", *name))
	}
}
