package config

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Component is a part of a repository that has releases of its own.
type Component struct {
	// Path is its folder.
	Path string `yaml:"path"`
	// TagPrefix is empty if it shares the repository's tags.
	TagPrefix string `yaml:"tagPrefix"`
	// ExtraPaths are files and folders outside it that it also ships.
	ExtraPaths []string `yaml:"extraPaths"`

	// The rest replace settings of the whole repository.
	GateMajor *uint    `yaml:"gateMajor"`
	Registry  string   `yaml:"registry"`
	Maps      string   `yaml:"maps"`
	File      string   `yaml:"file"`
	Images    []Image  `yaml:"images"`
	Exports   []Export `yaml:"exports"`
}

// Selection is the component that a run is about.
type Selection struct {
	Name string
	// Folder is empty for the root of the repository.
	Folder string
	// Nested are the folders of other components inside it.
	Nested []string
	// ExtraPaths count for its releases. They stay another's to lint and to export.
	ExtraPaths []string
}

// ComponentNames returns the names of the components, sorted.
func (c Config) ComponentNames() []string { return slices.Sorted(maps.Keys(c.Components)) }

// For returns the config as it applies to one of its components, or for the empty name to the whole repository.
func (c Config) For(name string) Config {
	if name == "" {
		c.Changelog.Maps = inComponent("", "", c.Changelog.Maps)
		c.Changelog.File = inComponent("", "", c.Changelog.File)
		return c.named("")
	}
	own := c.Components[name]
	c.Selected = c.selection(name)
	if !c.isReleaseOf(name) {
		c.Release = ""
	}
	c.Tags.Prefix = cmp.Or(own.TagPrefix, c.Tags.Prefix)
	c.Tags.GateMajor = cmp.Or(own.GateMajor, c.Tags.GateMajor)
	c.Gates.Paths = c.Selected.keep(c.Gates.Paths)
	if !c.Selected.Has(c.Gates.Registry) {
		c.Gates.Registry = ""
	}
	c.Gates.Registry = cmp.Or(own.Registry, c.Gates.Registry)
	c.Changelog.IncludePaths = c.Selected.keep(c.Changelog.IncludePaths)
	c.Changelog.Maps = cmp.Or(own.Maps, inComponent(name, own.Path, c.Changelog.Maps))
	c.Changelog.File = cmp.Or(own.File, inComponent(name, own.Path, c.Changelog.File))
	// The repository's own exports hold every gate, and its images are no part of a component with its own tags.
	c.Exports = own.Exports
	if own.Images != nil || c.Selected.Folder != "" && own.TagPrefix != "" {
		c.Downloads.Images = own.Images
	}
	return c.named(name)
}

// Split returns a config for each component's gates, and one for the gates
// of none. Where the config says where gates are, other folders stay unread.
func (c Config) Split() []Config {
	isLimited := len(c.Gates.Paths) > 0 || c.Gates.Registry != ""
	rest := c.For("")
	var parts []Config
	for _, name := range c.ComponentNames() {
		folder := c.Components[name].Path
		part := c.For(name)
		isUnlisted := isLimited && len(part.Gates.Paths) == 0 && part.Gates.Registry == ""
		if !isUnlisted && !slices.Contains(rest.Selected.Nested, folder) {
			parts = append(parts, part)
			rest.Selected.Nested = append(rest.Selected.Nested, folder)
		}
	}
	if !rest.Selected.Has(cmp.Or(c.Gates.Registry, ".")) {
		return parts
	}
	return append(parts, rest)
}

// named fills in the component's name where a setting asks for it.
func (c Config) named(name string) Config {
	c.Changelog.Heading = strings.TrimSpace(strings.ReplaceAll(c.Changelog.Heading, "{component}", name))
	c.Downloads.URL = strings.ReplaceAll(c.Downloads.URL, "{component}", name)
	return c
}

// inComponent moves a path into a component's folder, unless the path has a placeholder for the component's name.
func inComponent(name, folder, setting string) string {
	if setting == "" {
		return ""
	}
	if strings.Contains(setting, "{component}") {
		folder = ""
	}
	moved := path.Join(".", folder, strings.ReplaceAll(setting, "{component}", name))
	if strings.HasSuffix(setting, "/") {
		return moved + "/"
	}
	return moved
}

func (c Config) selection(name string) Selection {
	s := Selection{Name: name, ExtraPaths: c.Components[name].ExtraPaths}
	own := c.Components[name].Path
	if own != "." {
		s.Folder = own
	}
	for _, other := range c.ComponentNames() {
		if folder := c.Components[other].Path; folder != own && isBelow(folder, own) {
			s.Nested = append(s.Nested, folder)
		}
	}
	return s
}

// Has reports whether a file or a folder is the component's.
func (s Selection) Has(name string) bool {
	isIn := func(folder string) bool { return isBelow(name, folder) }
	return isIn(cmp.Or(s.Folder, ".")) && !slices.ContainsFunc(s.Nested, isIn)
}

// keep returns the component's own among some paths, or nil.
func (s Selection) keep(paths []string) []string {
	var kept []string
	for _, name := range paths {
		if s.Has(name) {
			kept = append(kept, name)
		}
	}
	return kept
}

func isBelow(name, folder string) bool {
	return folder == "." || name == folder || strings.HasPrefix(name, folder+"/")
}

func (c Config) isReleaseOf(name string) bool {
	if owner := c.OwnerOfTag(c.Release); owner != "" {
		return owner == name
	}
	prefix := c.Components[name].TagPrefix
	return c.Release == tagname.Next || prefix == "" || prefix == cmp.Or(c.Tags.Prefix, "v")
}

// OwnerOfTag returns the one component that a tag's prefix names, or "". Go's
// tag for a module counts too, which is its folder and "/v". A bare "v" names none.
func (c Config) OwnerOfTag(tag string) string {
	prefix, _ := tagname.SplitShort(strings.TrimPrefix(tag, "refs/tags/"))
	if tagname.Fits(prefix, "") {
		return ""
	}
	byPrefix := c.only(func(own Component) bool { return tagname.Fits(prefix, own.TagPrefix) })
	return cmp.Or(byPrefix, c.only(func(own Component) bool { return prefix == own.Path+"/v" }))
}

// OwnerOfPlainTags returns the one component whose prefix is "v", or "".
func (c Config) OwnerOfPlainTags() string {
	return c.only(func(own Component) bool { return own.TagPrefix == "v" })
}

// OwnerOfFiles returns the one component that some files are about, or "". Files
// of no component do not count, such as fragments and docs, unless they may declare gates.
func (c Config) OwnerOfFiles(files []string) string {
	hasNoSay := func(file string) bool {
		isOwned := slices.ContainsFunc(c.ComponentNames(), func(name string) bool { return c.selection(name).Has(file) })
		return !isOwned && path.Ext(file) != ".go" && file != c.Gates.Registry
	}
	files = slices.DeleteFunc(slices.Clone(files), hasNoSay)
	owners := slices.DeleteFunc(c.ComponentNames(), func(name string) bool {
		return len(c.selection(name).keep(files)) < len(files)
	})
	if len(files) == 0 || len(owners) != 1 {
		return ""
	}
	return owners[0]
}

func (c Config) only(matches func(Component) bool) string {
	names := slices.DeleteFunc(c.ComponentNames(), func(name string) bool { return !matches(c.Components[name]) })
	if len(names) != 1 {
		return ""
	}
	return names[0]
}
