// Package area says which files a job is about: a component's folder, narrowed by path filters.
package area

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/versions"
)

// Area is the files that a job is about. Its paths are as git takes them, so
// they may have wildcards. The zero Area is all of them.
type Area struct {
	Include, Exclude []string
	// named are those of the paths that should match something.
	named []string
}

// Of returns the files of a component, or all if none is selected.
func Of(selected config.Selection) Area {
	if selected.Folder == "" {
		return Area{Exclude: selected.Nested}
	}
	return Area{Include: []string{selected.Folder}, Exclude: selected.Nested, named: []string{selected.Folder}}
}

// shippedBy is Of with the component's extra paths.
func shippedBy(selected config.Selection) Area {
	a, extra := Of(selected), Area{Include: selected.ExtraPaths}
	if len(extra.Include) == 0 {
		return a
	}
	if a.Include != nil {
		a.Include = slices.Concat(a.Include, extra.Include)
	}
	a.Exclude = slices.DeleteFunc(slices.Clone(a.Exclude), extra.Has)
	return a
}

// Narrowed returns what a component ships, narrowed by paths from the root.
func Narrowed(selected config.Selection, include, exclude []string) (Area, error) {
	a := shippedBy(selected)
	for _, name := range include {
		if !a.Has(name) {
			return Area{}, fmt.Errorf("%s is no part of the component %s; give a path in its folder, from the root of the repository", name, selected.Name)
		}
	}
	if len(include) > 0 {
		a.Include = include
	}
	a.Exclude = slices.Concat(a.Exclude, exclude)
	a.named = slices.Concat(a.Include, exclude)
	return a, nil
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
func (a Area) WarnOfUnmatched(log runlog.Log, where string, trees ...fs.FS) {
	for _, pattern := range a.named {
		if !slices.ContainsFunc(trees, func(tree fs.FS) bool { return hasMatch(tree, pattern) }) {
			log.Warnf("the path %s matches nothing %s; give it from the root of the repository", pattern, where)
		}
	}
}

// WarnOfUnmatchedIn is WarnOfUnmatched for the two ends of a range.
func (a Area) WarnOfUnmatchedIn(log runlog.Log, repo *git.Repo, r versions.Range) {
	a.WarnOfUnmatched(log, "at either end of the range", repo.Tree(r.To), repo.Tree(cmp.Or(r.From, r.To)))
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
