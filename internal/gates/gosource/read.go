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
	"github.com/gatelog/gatelog/internal/gates/pattern"
)

// Reader reads the gates of any number of trees, one at a time.
type Reader struct {
	patterns []pattern.Pattern
	// isUpstream reports whether a name is that of one of Kubernetes' gates.
	isUpstream func(name string) bool
	memo       memo
}

// NewReader returns one that knows a project's own patterns, and the built-in ones.
func NewReader(own map[string]pattern.Settings) (*Reader, error) {
	patterns, err := pattern.All(own)
	return &Reader{patterns: patterns, isUpstream: decl.KubernetesNames(), memo: newMemo()}, err
}

// Twin returns a reader with the same patterns, for another goroutine.
func (r *Reader) Twin() *Reader {
	return &Reader{patterns: r.patterns, isUpstream: r.isUpstream, memo: newMemo()}
}

// Read is Reader.Read with only the built-in patterns.
func Read(fsys fs.FS, dirs []string) (decl.Set, error) {
	r, err := NewReader(nil)
	if err != nil {
		return decl.Set{}, err
	}
	return r.Read(fsys, dirs, PlainIndex(fsys))
}

// Read returns the declarations below dirs, or in the whole tree if there are
// none. A folder that does not exist holds no gates.
func (r *Reader) Read(fsys fs.FS, dirs []string, index Index) (decl.Set, error) {
	found, err := search(fsys, dirs, index, r.FirstSearch())
	if err != nil {
		return decl.Set{}, err
	}
	candidates := found.packages()
	l := r.newLoader(fsys)
	l.findGateTypes(candidates)
	if len(l.gateTypes) > 0 {
		// A package that declares gates with another package's map type may hold
		// none of the usual words, so look for literals of those types too.
		more, err := search(fsys, dirs, index, searchForLiterals(l.gateTypes))
		if err != nil {
			return decl.Set{}, err
		}
		candidates = append(candidates, more.packages()...)
	}
	set, err := l.readPackages(candidates)
	set.BrokenLinks = found.broken
	return set, err
}

// FirstSearch is the search that Read starts with. It is safe to run on another goroutine, ahead of Read.
func (r *Reader) FirstSearch() Search { return Search{Name: "declarations", Wants: r.mayDeclare} }

func searchForLiterals(typeNames []string) Search {
	var literals []string
	for _, name := range sortedUnique(typeNames) {
		literals = append(literals, "."+name+"{")
	}
	return searchForWords(literals...)
}

func specWords() []string { return []string{"FeatureSpec", "VersionedSpecs", "Feature][]"} }

func (r *Reader) mayDeclare(text []byte) bool {
	return containsAny(text, specWords()...) || r.mayMatch(text) != nil
}

// mayMatch returns the patterns whose identifiers occur in a file's text.
func (r *Reader) mayMatch(text []byte) []pattern.Pattern {
	var fitting []pattern.Pattern
	for _, p := range r.patterns {
		if p.MayMatch(text) {
			fitting = append(fitting, p)
		}
	}
	return fitting
}

func containsAny(text []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// ReadPackages returns the declarations in just these folders.
func (r *Reader) ReadPackages(fsys fs.FS, dirs []string) (decl.Set, error) {
	l := r.newLoader(fsys)
	l.findGateTypes(dirs)
	return l.readPackages(dirs)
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
				l.typeDirs = append(l.typeDirs, dir)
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
		r.readPatterns(pkg)
	}

	// The remaining steps need the declarations of all the packages.
	r.withoutSettings()
	r.reportOverrides()
	r.set.TypeDirs = sortedUnique(l.typeDirs)
	for _, dir := range dirs {
		r.reportStraySpecs(r.load(dir))
	}
	dependencies := dependenciesByGate(r.set.Dependencies)
	for i := range r.set.Declarations {
		d := &r.set.Declarations[i]
		d.Relisted = d.Relisted || isRelisted(d.Constants, dirs)
		d.Dependencies = dependencies[d.Name]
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
