// Package gosource finds gate declarations in Go source by their shape. It
// builds nothing, and parses only the packages that can matter.
package gosource

import (
	"bytes"
	"cmp"
	"fmt"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gatedecl"
)

// Read returns the declarations below dirs, or in the whole tree if there are
// none. A folder that does not exist holds no gates.
func Read(fsys fs.FS, dirs []string) (gatedecl.Set, error) {
	var candidates []string
	search := func(matches func(text []byte) bool) error {
		return walk(fsys, dirs, func(name string, text []byte) {
			if matches(text) {
				candidates = append(candidates, path.Dir(name))
			}
		})
	}
	if err := search(mayDeclareGates); err != nil {
		return gatedecl.Set{}, err
	}
	// A package may declare gates with another's map type, and never name a spec.
	l := newLoader(fsys)
	if l.findGateTypes(candidates); l.gateTypes != nil {
		err := search(func(text []byte) bool {
			return slices.ContainsFunc(l.gateTypes, func(name string) bool { return bytes.Contains(text, []byte("."+name+"{")) })
		})
		if err != nil {
			return gatedecl.Set{}, err
		}
	}
	return l.readPackages(candidates)
}

// ReadPackages returns the declarations in just these folders.
func ReadPackages(fsys fs.FS, dirs []string) (gatedecl.Set, error) {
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

func (l *loader) readPackages(dirs []string) (gatedecl.Set, error) {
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

func mayDeclareGates(text []byte) bool {
	return containsWord(text, "FeatureSpec") || containsWord(text, "VersionedSpecs") || bytes.Contains(text, []byte("Feature][]"))
}

func containsWord(text []byte, word string) bool {
	for start := 0; ; start++ {
		i := bytes.Index(text[start:], []byte(word))
		if i < 0 {
			return false
		}
		start += i
		end := start + len(word)
		if (start == 0 || !isWordByte(text[start-1])) && (end == len(text) || !isWordByte(text[end])) {
			return true
		}
	}
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}

// walk visits the Go files that the go command would build. The text is valid
// only during the call.
func walk(fsys fs.FS, dirs []string, visit func(name string, text []byte)) error {
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	var buffer bytes.Buffer
	for _, root := range dirs {
		if _, err := fs.Stat(fsys, root); isMissing(err) {
			continue
		}
		err := fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
			switch base := path.Base(name); {
			case err != nil:
				return err
			case entry.IsDir() && name != root && (base == "vendor" || base == "testdata" || base == "node_modules" || isHidden(base)):
				return fs.SkipDir
			case isSource(entry):
				if err := readSource(fsys, name, &buffer); err != nil {
					return err
				}
				visit(name, buffer.Bytes())
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("reading Go source: %w", err)
		}
	}
	return nil
}

func isHidden(base string) bool { return base[0] == '.' || base[0] == '_' }

func isSource(entry fs.DirEntry) bool {
	name := entry.Name()
	return entry.Type().IsRegular() && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !isHidden(name)
}
