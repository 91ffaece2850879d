package gosource

import (
	"path"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// module says which folder of the tree holds the packages below an import path.
type module struct{ path, dir string }

// modulesAround returns the local modules that go.mod and go.work files in
// and above dir name, longest path first.
func (l *loader) modulesAround(dir string) []module {
	if modules, ok := l.modules[dir]; ok {
		return modules
	}
	modules := append(l.modulesIn(dir), l.workspaceModules(dir)...)
	if dir != "." {
		modules = append(modules, l.modulesAround(path.Dir(dir))...)
	}
	slices.SortStableFunc(modules, func(a, b module) int { return len(b.path) - len(a.path) })
	l.modules[dir] = modules
	return modules
}

// workspaceModules returns the modules that the go.work in dir uses, if there is one.
func (l *loader) workspaceModules(dir string) []module {
	text, err := textfile.ReadFS(l.fsys, path.Join(dir, "go.work"))
	if err != nil {
		return nil
	}
	work, err := modfile.ParseWork("go.work", text, nil)
	if err != nil {
		return nil
	}
	var modules []module
	for _, use := range work.Use {
		modules = append(modules, l.modulesIn(path.Join(dir, use.Path))...)
	}
	return modules
}

// modulesIn returns the module of the go.mod in dir, and those that it replaces
// with local folders. A broken go.mod is not an error here, because any gate
// that depends on it is reported as unreadable.
func (l *loader) modulesIn(dir string) []module {
	text, err := textfile.ReadFS(l.fsys, path.Join(dir, "go.mod"))
	if err != nil {
		return nil
	}
	modules := []module{{path: modfile.ModulePath(text), dir: dir}}
	file, err := modfile.Parse("go.mod", text, keepVersion)
	if err != nil {
		return modules
	}
	for _, replace := range file.Replace {
		if modfile.IsDirectoryPath(replace.New.Path) {
			modules = append(modules, module{path: replace.Old.Path, dir: path.Join(dir, replace.New.Path)})
		}
	}
	return modules
}

// keepVersion makes modfile accept versions as they are written, since only paths matter here.
func keepVersion(_, version string) (string, error) { return version, nil }
