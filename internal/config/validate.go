package config

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/spelling"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

type validator struct {
	file string
	root *yaml.Node
	errs []error
}

func (v *validator) validate(c *Config, ruleNames []string) {
	if _, err := featuregates.ParseVersion(c.Release); c.Release != "" && err != nil {
		v.fail("release", err.Error())
	}
	v.oneOf("changelog.groupBy", c.Changelog.GroupBy, "kind", "sig", "area")
	v.oneOf("notes.shipped", c.Notes.Shipped, "keep", "mark", "drop")
	for i, tag := range c.Gates.LinkTags {
		c.Gates.LinkTags[i] = strings.ToLower(strings.TrimSuffix(tag, ":"))
		v.oneOf("gates.linkTags", c.Gates.LinkTags[i], decl.LinkTags()...)
	}
	for rule, severity := range yamlfile.Pairs(yamlfile.Field(v.root, "rules")) {
		if !slices.Contains(ruleNames, rule.Value) {
			nearest, _ := spelling.Nearest(rule.Value, ruleNames)
			v.fail("rules."+rule.Value, fmt.Sprintf("there is no such rule; the nearest is %q", nearest))
		}
		v.oneOf("rules."+rule.Value, severity.Value, "error", "warning", "note", "off")
	}
	for i := range c.Gates.Paths {
		v.local("gates.paths", &c.Gates.Paths[i])
	}
	v.local("gates.registry", &c.Gates.Registry)
	v.local("gates.keps", &c.Gates.KEPs)
	v.local("changelog.template", &c.Changelog.Template)
	v.local("changelog.maps", &c.Changelog.Maps)
	for i, export := range c.Exports {
		v.oneOf("exports", export.Format, ExportFormats()...)
		if v.local("exports", &c.Exports[i].Output); export.Output == "" {
			v.fail("exports", "an export has no output; name its file")
		}
	}
	for _, group := range c.Downloads.Groups {
		for _, pattern := range group.Files {
			if _, err := path.Match(pattern, ""); err != nil {
				v.fail("downloads.groups", fmt.Sprintf("%q is not a pattern such as \"*-client-*\"", pattern))
			}
		}
	}
}

func (v *validator) fail(key, message string) {
	node, line := v.root, v.root.Line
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

// local cleans a path, and refuses one that leaves the repository.
func (v *validator) local(key string, name *string) {
	if *name == "" {
		return
	}
	if *name = path.Clean(strings.ReplaceAll(*name, `\`, "/")); !filepath.IsLocal(*name) {
		v.fail(key, fmt.Sprintf("%q is outside the repository; give a path from its root", *name))
	}
}
