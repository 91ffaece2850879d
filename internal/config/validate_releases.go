package config

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

func (v *validator) checkChangelog(c *Changelog) {
	v.oneOf("changelog.groupBy", c.GroupBy, render.Groupings()...)
	if c.Source != "" {
		v.oneOf("changelog.source", c.Source, "github", "commits")
	}
	v.cleanPath("changelog.template", &c.Template)
	v.cleanPath("changelog.maps", &c.Maps)
	v.checkFile("changelog.file", &c.File, "{version}", "{number}", "{minor}", "{component}")
	v.checkHeading(&c.Heading)
	for i := range c.IncludePaths {
		v.cleanPath("changelog.includePaths", &c.IncludePaths[i])
	}
	for i := range c.ExcludePaths {
		v.cleanPath("changelog.excludePaths", &c.ExcludePaths[i])
	}
}

// checkFile keeps the slash that ends the name of a folder, which may not exist yet.
func (v *validator) checkFile(key string, name *string, placeholders ...string) {
	v.checkPlaceholders(key, *name, placeholders...)
	isFolder := strings.HasSuffix(*name, "/")
	v.cleanPath(key, name)
	if isFolder {
		*name += "/"
	}
}

// checkHeading drops the marks of a heading's level, which is that of the file's other releases.
func (v *validator) checkHeading(heading *string) {
	const key = "changelog.heading"
	*heading = strings.TrimSpace(strings.TrimLeft(*heading, "#"))
	v.checkPlaceholders(key, *heading, "{version}", "{number}", "{minor}", "{previous}", "{date}", "{component}")
	switch {
	case *heading == "":
	case strings.Contains(*heading, "\n"):
		v.fail(key, "write it on one line")
	case !strings.Contains(*heading, "{version}") && !strings.Contains(*heading, "{number}"):
		v.fail(key, "add {version} or {number}, by which the release is found again")
	}
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

func (v *validator) checkPlaceholders(key, text string, known ...string) {
	for _, name := range placeholder.FindAllString(text, -1) {
		v.oneOf(key, name, known...)
	}
}

func (v *validator) checkComponent(name string, c Component) Component {
	key := "components." + name
	c.Path = cmp.Or(c.Path, name)
	v.cleanPath(key+".path", &c.Path)
	if _, version := tagname.SplitShort(c.TagPrefix); version != nil || strings.ContainsAny(c.TagPrefix, "*{ ") {
		v.fail(key+".tagPrefix", "write only what stands before the version, as in api/v")
	}
	for i := range c.ExtraPaths {
		v.cleanPath(key+".extraPaths", &c.ExtraPaths[i])
	}
	v.cleanPath(key+".registry", &c.Registry)
	v.cleanPath(key+".maps", &c.Maps)
	v.checkFile(key+".file", &c.File, "{version}", "{number}", "{minor}")
	v.checkExports(key+".exports", c.Exports)
	return c
}
