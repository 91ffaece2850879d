// Package fragments reads the notes that a project keeps in files until it releases them.
package fragments

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// Layout is one of the config's, as a tree has it.
type Layout struct {
	config.Layout
	name string
	// root is the folder of the component that it is for, or ".".
	root    string
	pattern *regexp.Regexp
	tool    tool
	// project is the tool's name for the component that is being built, if it has one.
	project string
}

// Layouts are the ways in which a tree may hold fragments.
type Layouts struct {
	all    []Layout
	fences body.Fences
	// Faults are those of the configs that may have moved a folder.
	Faults []error
}

// In returns a project's layouts, with their folders where a tree has them. A component may have its own of each.
func In(files fs.FS, c config.Config) Layouts {
	layouts := Layouts{fences: body.Fences(c.Notes.Fences)}
	for _, root := range roots(c) {
		for _, name := range slices.Sorted(maps.Keys(c.Fragments)) {
			if layout := c.Fragments[name]; layout.Folder != "" {
				layouts.add(files, Layout{Layout: layout, name: name, root: root}, c.Selected)
			}
		}
	}
	return layouts
}

// roots returns the folders below which the layouts are looked for, the likeliest first.
func roots(c config.Config) []string {
	if c.Selected.Name != "" {
		return slices.Compact([]string{cmp.Or(c.Selected.Folder, "."), "."})
	}
	all := []string{"."}
	for _, name := range c.ComponentNames() {
		if folder := c.Components[name].Path; !slices.Contains(all, folder) {
			all = append(all, folder)
		}
	}
	return all
}

func (l *Layouts) add(files fs.FS, layout Layout, component config.Selection) {
	var configs []string
	for _, name := range layout.FolderFrom.Files {
		configs = append(configs, path.Join(layout.root, name))
	}
	layout.FolderFrom.Files = configs
	err := layout.readTool(files)
	layout.Folder = path.Join(layout.root, layout.Folder)
	if err != nil {
		l.Faults = append(l.Faults, fmt.Errorf("%w; until that is mended, fragments are looked for in %s", err, layout.Folder))
	}
	layout.pattern, _ = layout.CompilePattern() // the config has been checked
	layout.project = layout.tool.projectOf(component)
	l.all = append(l.all, layout)
}

// readTool reads the config of the layout's own tool, which may move its folder. On an error that stays the usual one.
func (l *Layout) readTool(files fs.FS) error {
	steps := strings.Split(l.Folder, "/")
	for _, name := range l.FolderFrom.Files {
		text, err := textfile.ReadFS(files, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		root, err := yamlfile.Document(name, text)
		if err != nil {
			return err
		}
		l.tool = toolIn(root)
		for i, key := range l.FolderFrom.Keys {
			if value := yamlfile.Field(root, key).Value; value != "" && i < len(steps) {
				steps[i] = value
			}
		}
		if moved := path.Join(steps...); !filepath.IsLocal(moved) {
			return fmt.Errorf("%s: %s is outside the repository", name, moved)
		}
	}
	l.Folder = path.Join(steps...)
	return nil
}

func (l Layouts) folders() []string {
	var folders []string
	for _, layout := range l.all {
		folders = append(folders, layout.Folder)
	}
	return folders
}

// isNeverFragment reports whether a file is one that any folder may hold.
func isNeverFragment(file string) bool {
	return matchesAny([]string{".*", "README*", "*.tmpl", "template.*", "*.j2", "*.jinja"}, path.Base(file))
}

// of returns the layout that takes a file for a fragment, if perhaps a misnamed one.
func (l Layouts) of(file string) (Layout, bool) {
	candidates := slices.DeleteFunc(slices.Clone(l.all), func(layout Layout) bool { return !layout.holds(file) })
	if len(candidates) == 0 || isNeverFragment(file) {
		return Layout{}, false
	}
	at := slices.IndexFunc(candidates, func(layout Layout) bool { return layout.fits(file) })
	return candidates[max(0, at)], true
}

// holds reports whether a file is as far below the folder as the layout's fragments are.
func (l Layout) holds(file string) bool {
	below, isBelow := l.below(file)
	return isBelow && strings.Count(below, "/") == strings.Count(l.Pattern, "/") && !matchesAny(l.Ignore, path.Base(file))
}

func (l Layout) below(file string) (rest string, ok bool) {
	if l.Folder == "." {
		return file, file != ""
	}
	return strings.CutPrefix(file, l.Folder+"/")
}

// fits reports whether a file is named as a fragment is.
func (l Layout) fits(file string) bool {
	if l.pattern == nil {
		return matchesAny(l.Files, path.Base(file))
	}
	below, _ := l.below(file)
	return l.pattern.MatchString(below)
}

// numberedName captures the number and any login in "12-dev-a" and "12.txt".
var numberedName = regexp.MustCompile(`^(?P<number>\d{1,9})(?:-(?P<author>[\w-]+)$|\D|$)`)

// hole returns the number, the kind or the author in a file's path, or "".
func (l Layout) hole(file, name string) string {
	below, _ := l.below(file)
	var match []string
	at := -1
	switch {
	case l.pattern != nil:
		match, at = l.pattern.FindStringSubmatch(below), l.pattern.SubexpIndex(name)
	case l.Numbered:
		match, at = numberedName.FindStringSubmatch(below), numberedName.SubexpIndex(name)
	}
	if match == nil || at < 0 {
		return ""
	}
	return match[at]
}

// number returns that of the pull request in a file's path, or zero.
func (l Layouts) number(file string) int {
	layout, _ := l.of(file)
	number, _ := strconv.Atoi(layout.hole(file, "number")) // zero for none
	return number
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // the config's patterns have been checked
		return matches
	})
}

// Used returns the layout that a tree has a trace of, or else the first. It is zero if all are turned off.
func (l Layouts) Used(files fs.FS) Layout {
	for _, layout := range l.all {
		// git keeps no empty folder, so one that a release has emptied shows only in its parent.
		for _, trace := range append([]string{layout.Folder, path.Dir(layout.Folder)}, layout.FolderFrom.Files...) {
			if _, err := fs.Stat(files, trace); err == nil && trace != layout.root {
				return layout
			}
		}
	}
	if len(l.all) == 0 {
		return Layout{}
	}
	return l.all[0]
}
