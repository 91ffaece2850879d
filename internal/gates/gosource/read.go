// Package gosource finds gate declarations in Go source by their shape. It
// builds nothing, and parses only the packages that can matter.
package gosource

import (
	"bytes"
	"cmp"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
)

// Read returns the declarations below dirs, or in the whole tree if there are
// none. A folder that does not exist holds no gates.
func Read(fsys fs.FS, dirs []string) (decl.Set, error) {
	return ReadWith(fsys, dirs, func(words []string) (names []string, err error) {
		err = walk(fsys, dirs, func(name string, text []byte) {
			if slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) }) {
				names = append(names, name)
			}
		})
		return names, err
	})
}

// ReadWith is Read with a faster way to find the Go files below dirs that hold any of some words.
func ReadWith(fsys fs.FS, dirs []string, grep func(words []string) ([]string, error)) (decl.Set, error) {
	var candidates []string
	search := func(words []string) error {
		names, err := grep(words)
		for _, name := range names {
			if isBuilt(name, dirs) {
				candidates = append(candidates, path.Dir(name))
			}
		}
		return err
	}
	if err := search([]string{"FeatureSpec", "VersionedSpecs", "Feature][]"}); err != nil {
		return decl.Set{}, err
	}
	// A package may declare gates with another's map type, and never name a spec.
	l := newLoader(fsys)
	if l.findGateTypes(candidates); l.gateTypes != nil {
		var literals []string
		for _, name := range l.gateTypes {
			literals = append(literals, "."+name+"{")
		}
		if err := search(literals); err != nil {
			return decl.Set{}, err
		}
	}
	return l.readPackages(candidates)
}

// isBuilt reports whether walk would reach a file from one of dirs.
func isBuilt(name string, dirs []string) bool {
	for dir := path.Dir(name); !slices.Contains(dirs, dir) && dir != "."; dir = path.Dir(dir) {
		if isSkipped(path.Base(dir)) {
			return false
		}
	}
	return true
}

// ReadPackages returns the declarations in just these folders.
func ReadPackages(fsys fs.FS, dirs []string) (decl.Set, error) {
	return newLoader(fsys).readPackages(dirs)
}

func (l *loader) findGateTypes(dirs []string) {
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(dirs))) {
		for name, d := range l.load(dir).types {
			if token.IsExported(name) && (l.mapShape(d.value, d.scope) != unrelated || l.valueShape(d.value, d.scope, 0) == wrappedSpec) {
				l.gateTypes = append(l.gateTypes, name)
			}
		}
	}
}

func (l *loader) readPackages(dirs []string) (decl.Set, error) {
	r := reader{loader: l, conditional: map[token.Position]bool{}}
	dirs = slices.Compact(slices.Sorted(slices.Values(dirs)))
	for _, dir := range dirs {
		pkg := r.load(dir)
		r.set.Problems = append(r.set.Problems, pkg.problems...)
		for _, file := range pkg.files {
			r.readFile(file)
		}
	}
	r.reportOverrides()
	for _, dir := range dirs {
		r.reportStraySpecs(r.load(dir))
	}
	for i := range r.set.Declarations {
		d := &r.set.Declarations[i]
		if len(d.Constants) > 0 {
			owner := path.Dir(d.Constants[len(d.Constants)-1].Start.Filename)
			d.Relisted = IsVendored(owner) && !slices.Contains(dirs, owner)
		}
		for _, edge := range r.set.Dependencies {
			if needed := (featuregates.Dependency{Name: edge.Needs}); edge.Gate == d.Name && edge.Needs != "" && !slices.Contains(d.Dependencies, needed) {
				d.Dependencies = append(d.Dependencies, needed)
			}
		}
		slices.SortFunc(d.Dependencies, func(a, b featuregates.Dependency) int { return cmp.Compare(a.Name, b.Name) })
	}
	return r.set, r.err
}

// IsVendored reports whether a path lies in a vendor folder.
func IsVendored(name string) bool { return slices.Contains(strings.Split(name, "/"), "vendor") }
