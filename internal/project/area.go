package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/versions"
)

// Area is the files that a job is about. Its paths are as git takes them, so
// they may have wildcards. The zero Area is all of them.
type Area struct {
	Include, Exclude []string
	// named are those of the paths that should match something.
	named []string
}

// ComponentArea returns the files of the selected component, or all if there is none.
func (p *Project) ComponentArea() Area {
	selected := p.Config.Selected
	if selected.Folder == "" {
		return Area{Exclude: selected.Nested}
	}
	return Area{Include: []string{selected.Folder}, Exclude: selected.Nested, named: []string{selected.Folder}}
}

// shippedArea is ComponentArea with the component's extra paths.
func (p *Project) shippedArea() Area {
	a, extra := p.ComponentArea(), Area{Include: p.Config.Selected.ExtraPaths}
	if len(extra.Include) == 0 {
		return a
	}
	if a.Include != nil {
		a.Include = slices.Concat(a.Include, extra.Include)
	}
	a.Exclude = slices.DeleteFunc(slices.Clone(a.Exclude), extra.Has)
	return a
}

// Area narrows what the component ships by paths as the user typed them. The config stands in for a list that is nil.
func (p *Project) Area(include, exclude []string) (Area, error) {
	include, includeErr := p.typedOr(include, p.Config.Changelog.IncludePaths)
	exclude, excludeErr := p.typedOr(exclude, p.Config.Changelog.ExcludePaths)
	if err := cmp.Or(includeErr, excludeErr); err != nil {
		return Area{}, err
	}
	a := p.shippedArea()
	for _, name := range include {
		if !a.Has(name) {
			return Area{}, fmt.Errorf("%s is no part of the component %s; give a path in its folder, from the root of the repository", name, p.Config.Selected.Name)
		}
	}
	if len(include) > 0 {
		a.Include = include
	}
	a.Exclude = slices.Concat(a.Exclude, exclude)
	a.named = slices.Concat(a.Include, exclude)
	return a, nil
}

// typedOr lets an empty path clear the config's.
func (p *Project) typedOr(typed, configured []string) ([]string, error) {
	if typed == nil {
		return configured, nil
	}
	return p.TreePaths(slices.DeleteFunc(slices.Clone(typed), func(name string) bool { return name == "" }))
}

// IsAll reports whether the area leaves nothing out.
func (a Area) IsAll() bool { return len(a.Include)+len(a.Exclude) == 0 }

// Has reports whether a file lies in the area.
func (a Area) Has(file string) bool {
	takes := func(pattern string) bool { return matches(pattern, file) }
	return (len(a.Include) == 0 || slices.ContainsFunc(a.Include, takes)) && !slices.ContainsFunc(a.Exclude, takes)
}

// matches follows git, for which a wildcard matches a slash too.
func matches(pattern, file string) bool {
	if pattern == "." || pattern == file || strings.HasPrefix(file, pattern+"/") {
		return true
	}
	const noSlash = "\x00"
	matched, _ := path.Match(strings.ReplaceAll(pattern, "/", noSlash), strings.ReplaceAll(file, "/", noSlash)) // a broken pattern matches nothing
	return matched
}

// WarnOfUnmatched warns of each path of an area that matches nothing in any of some trees.
func (p *Project) WarnOfUnmatched(a Area, where string, trees ...fs.FS) {
	for _, pattern := range a.named {
		if !slices.ContainsFunc(trees, func(tree fs.FS) bool { return hasMatch(tree, pattern) }) {
			p.Log.Warnf("the path %s matches nothing %s; give it from the root of the repository", pattern, where)
		}
	}
}

// WarnOfUnmatchedIn is WarnOfUnmatched for the two ends of a range.
func (p *Project) WarnOfUnmatchedIn(a Area, r versions.Range) {
	p.WarnOfUnmatched(a, "at either end of the range", p.Repo.Tree(r.To), p.Repo.Tree(cmp.Or(r.From, r.To)))
}

func hasMatch(tree fs.FS, pattern string) bool {
	if _, err := fs.Lstat(tree, pattern); err == nil || !strings.ContainsAny(pattern, "*?[") {
		return err == nil
	}
	found := false
	_ = fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, _ error) error { // what cannot be read does not match
		if matches(pattern, name) {
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}
