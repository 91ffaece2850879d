package gosource

import (
	"go/ast"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// module says which folder of the tree holds the packages below an import path.
type module struct{ path, dir string }

var majorSuffix = regexp.MustCompile(`/v\d+$`)

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// imported returns the packages that file knows by name: one, or for "." any number.
func (l *loader) imported(file *goFile, name string) []*goPackage {
	var found []*goPackage
	var unnamed []string
	for _, spec := range file.Imports {
		target := importPath(spec)
		switch {
		case spec.Name != nil && spec.Name.Name == name,
			spec.Name == nil && (path.Base(target) == name || path.Base(majorSuffix.ReplaceAllString(target, "")) == name):
			if dir, ok := l.locate(file.path, target); ok {
				found = append(found, l.load(dir))
			} else if name != "." {
				return nil
			}
		case spec.Name == nil:
			unnamed = append(unnamed, target)
		}
	}
	if found != nil || name == "." {
		return found
	}
	// A package's name may differ from that of its folder.
	for _, target := range unnamed {
		if dir, ok := l.locate(file.path, target); ok && l.load(dir).name == name {
			return []*goPackage{l.load(dir)}
		}
	}
	return nil
}

// locate finds the folder of an import in the module, the workspace or vendor/.
func (l *loader) locate(importer, target string) (string, bool) {
	var candidates []string
	modules := l.modulesAround(path.Dir(importer))
	for _, m := range modules {
		if rest, ok := strings.CutPrefix(target+"/", m.path+"/"); ok {
			candidates = append(candidates, path.Join(m.dir, rest))
		}
	}
	for dir := importer; dir != "."; {
		dir = path.Dir(dir)
		candidates = append(candidates, path.Join(dir, "vendor", target))
	}
	if host, rest, _ := strings.Cut(target, "/"); len(modules) == 0 && strings.Contains(host, ".") {
		// Before modules, nothing in a tree said where it was imported from.
		candidates = append(candidates, path.Join("staging/src", target))
		for ; rest != ""; _, rest, _ = strings.Cut(rest, "/") {
			candidates = append(candidates, rest)
		}
	}
	for _, dir := range candidates {
		if info, err := fs.Stat(l.fsys, dir); err == nil && info.IsDir() {
			return dir, true
		}
	}
	return "", false
}

// modulesAround returns the local modules that go.mod and go.work files in
// and above dir name, longest path first.
func (l *loader) modulesAround(dir string) []module {
	if modules, ok := l.modules[dir]; ok {
		return modules
	}
	modules := l.modulesIn(dir)
	if text, err := textfile.ReadFS(l.fsys, path.Join(dir, "go.work")); err == nil {
		if work, err := modfile.ParseWork("go.work", text, nil); err == nil {
			for _, use := range work.Use {
				modules = append(modules, l.modulesIn(path.Join(dir, use.Path))...)
			}
		}
	}
	if dir != "." {
		modules = append(modules, l.modulesAround(path.Dir(dir))...)
	}
	slices.SortStableFunc(modules, func(a, b module) int { return len(b.path) - len(a.path) })
	l.modules[dir] = modules
	return modules
}

// modulesIn ignores a broken go.mod: any key that needed it is then reported as unreadable.
func (l *loader) modulesIn(dir string) []module {
	text, err := textfile.ReadFS(l.fsys, path.Join(dir, "go.mod"))
	if err != nil {
		return nil
	}
	modules := []module{{path: modfile.ModulePath(text), dir: dir}}
	if file, err := modfile.Parse("go.mod", text, keepVersion); err == nil {
		for _, replace := range file.Replace {
			if modfile.IsDirectoryPath(replace.New.Path) {
				modules = append(modules, module{path: replace.Old.Path, dir: path.Join(dir, replace.New.Path)})
			}
		}
	}
	return modules
}

func keepVersion(_, version string) (string, error) { return version, nil }
