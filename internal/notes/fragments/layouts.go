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
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// Layouts are the ways in which a tree may hold fragments.
type Layouts struct {
	all []config.Layout
	// roots matches all one for one.
	roots  []string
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
				layouts.add(files, root, layout)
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

func (l *Layouts) add(files fs.FS, root string, layout config.Layout) {
	var configs []string
	for _, name := range layout.FolderFrom.Files {
		configs = append(configs, path.Join(root, name))
	}
	layout.FolderFrom.Files = configs
	folder, err := folderIn(files, layout)
	layout.Folder = path.Join(root, folder)
	if err != nil {
		l.Faults = append(l.Faults, fmt.Errorf("%w; until that is mended, fragments are looked for in %s", err, layout.Folder))
	}
	l.all = append(l.all, layout)
	l.roots = append(l.roots, root)
}

// folderIn returns a layout's folder, which its own tool's config may have moved. On an error it is the usual one.
func folderIn(files fs.FS, layout config.Layout) (string, error) {
	steps := strings.Split(layout.Folder, "/")
	for _, name := range layout.FolderFrom.Files {
		text, err := textfile.ReadFS(files, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return layout.Folder, err
		}
		root, err := yamlfile.Document(name, text)
		if err != nil {
			return layout.Folder, err
		}
		for i, key := range layout.FolderFrom.Keys {
			if value := yamlfile.Field(root, key).Value; value != "" && i < len(steps) {
				steps[i] = value
			}
		}
		if moved := path.Join(steps...); !filepath.IsLocal(moved) {
			return layout.Folder, fmt.Errorf("%s: %s is outside the repository", name, moved)
		}
	}
	return path.Join(steps...), nil
}

func (l Layouts) folders() []string {
	var folders []string
	for _, layout := range l.all {
		folders = append(folders, layout.Folder)
	}
	return folders
}

// of returns the layout that takes a file for a fragment, if perhaps a misnamed one.
func (l Layouts) of(file string) (config.Layout, bool) {
	name := path.Base(file)
	// Any folder may hold these.
	if matchesAny([]string{".*", "README*", "*.tmpl"}, name) {
		return config.Layout{}, false
	}
	candidates := slices.DeleteFunc(slices.Clone(l.all), func(layout config.Layout) bool {
		return path.Dir(file) != layout.Folder || matchesAny(layout.Ignore, name)
	})
	if len(candidates) == 0 {
		return config.Layout{}, false
	}
	fits := func(layout config.Layout) bool { return matchesAny(layout.Files, name) }
	return candidates[max(0, slices.IndexFunc(candidates, fits))], true
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // the config's patterns have been checked
		return matches
	})
}

// Used returns the layout that a tree has a trace of, or else the first. It is zero if all are turned off.
func (l Layouts) Used(files fs.FS) config.Layout {
	for i, layout := range l.all {
		// git keeps no empty folder, so one that a release has emptied shows only in its parent.
		for _, trace := range append([]string{layout.Folder, path.Dir(layout.Folder)}, layout.FolderFrom.Files...) {
			if _, err := fs.Stat(files, trace); err == nil && trace != l.roots[i] {
				return layout
			}
		}
	}
	if len(l.all) == 0 {
		return config.Layout{}
	}
	return l.all[0]
}
