// Package gosource finds gate declarations in Go source by their shape. It
// builds nothing, and parses only the packages that can matter.
package gosource

import (
	"bytes"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// Index finds files without reading each. In both functions, no dirs means the whole tree.
type Index struct {
	// Grep names the Go files below dirs that may hold any of some words. It follows no link.
	Grep func(dirs, words []string) ([]string, error)
	// Links names the symbolic links below dirs.
	Links func(dirs []string) ([]string, error)
}

// Read returns the declarations below dirs, or in the whole tree if there are
// none. A folder that does not exist holds no gates.
func Read(fsys fs.FS, dirs []string) (decl.Set, error) {
	return ReadWith(fsys, dirs, Index{
		Grep:  func(dirs, words []string) ([]string, error) { return grep(fsys, dirs, words) },
		Links: func(dirs []string) ([]string, error) { return findLinks(fsys, dirs) },
	})
}

// ReadWith is Read with a faster way to find files.
func ReadWith(fsys fs.FS, dirs []string, index Index) (decl.Set, error) {
	area, err := newArea(fsys, dirs, index)
	if err != nil {
		return decl.Set{}, err
	}
	candidates, err := area.packagesWith([]string{"FeatureSpec", "VersionedSpecs", "Feature][]"})
	if err != nil {
		return decl.Set{}, err
	}
	l := newLoader(fsys)
	l.findGateTypes(candidates)
	if len(l.gateTypes) > 0 {
		// A package that declares gates with another package's map type may hold none
		// of the words above, so look for literals of those types too.
		var literals []string
		for _, name := range l.gateTypes {
			literals = append(literals, "."+name+"{")
		}
		more, err := area.packagesWith(literals)
		if err != nil {
			return decl.Set{}, err
		}
		candidates = append(candidates, more...)
	}
	set, err := l.readPackages(candidates)
	set.BrokenLinks = area.broken
	return set, err
}

func containsAny(text []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// ReadPackages returns the declarations in just these folders.
func ReadPackages(fsys fs.FS, dirs []string) (decl.Set, error) {
	return newLoader(fsys).readPackages(dirs)
}

// findGateTypes records the exported types in dirs that are maps of gates, or that wrap a spec.
func (l *loader) findGateTypes(dirs []string) {
	for _, dir := range sortedUnique(dirs) {
		for name, def := range l.load(dir).types {
			if !token.IsExported(name) {
				continue
			}
			if l.mapShape(def.value, def.scope) != unrelated || l.valueShape(def.value, def.scope, 0) == wrappedSpec {
				l.gateTypes = append(l.gateTypes, name)
			}
		}
	}
}

func (l *loader) readPackages(dirs []string) (decl.Set, error) {
	r := reader{loader: l, conditional: map[token.Position]bool{}}
	dirs = sortedUnique(dirs)
	for _, dir := range dirs {
		pkg := r.load(dir)
		r.set.Problems = append(r.set.Problems, pkg.problems...)
		for _, file := range pkg.files {
			r.readFile(file)
		}
	}

	// The remaining steps need the declarations of all the packages.
	r.reportOverrides()
	for _, dir := range dirs {
		r.reportStraySpecs(r.load(dir))
	}
	for i := range r.set.Declarations {
		d := &r.set.Declarations[i]
		d.Relisted = isRelisted(d.Constants, dirs)
		d.Dependencies = dependenciesOf(d.Name, r.set.Dependencies)
	}
	return r.set, r.err
}

// isRelisted reports whether a gate's name comes from a vendored package that is not among dirs.
func isRelisted(constants []decl.Constant, dirs []string) bool {
	if len(constants) == 0 {
		return false
	}
	owner := path.Dir(constants[len(constants)-1].Start.Filename)
	return IsVendored(owner) && !slices.Contains(dirs, owner)
}

func sortedUnique(names []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// IsVendored reports whether a path lies in a vendor folder.
func IsVendored(name string) bool { return slices.Contains(strings.Split(name, "/"), "vendor") }
