package gosource

import (
	"go/ast"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

var majorVersion = regexp.MustCompile(`^v\d+$`)

// ImportPath returns the path of an import without its quotes.
func ImportPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// imported returns the packages that file knows by name: one, or for "." any number.
func (l *loader) imported(file *goFile, name string) []*goPackage {
	var found []*goPackage
	for _, spec := range file.Imports {
		if !isImportedAs(spec, name) {
			continue
		}
		dir, ok := l.locate(path.Dir(file.path), ImportPath(spec))
		if !ok && name != "." {
			return nil // The package is not in the tree.
		}
		if ok {
			found = append(found, l.load(dir))
		}
	}
	if found != nil || name == "." {
		return found
	}
	return l.importedByPackageClause(file, name)
}

// isImportedAs reports whether an import has that name, going by its alias or else by its path.
func isImportedAs(spec *ast.ImportSpec, name string) bool {
	if spec.Name != nil {
		return spec.Name.Name == name
	}
	dir, base := path.Split(ImportPath(spec))
	if base == name {
		return true
	}
	// "example.com/cache/v2" is imported as cache.
	return dir != "" && path.Base(dir) == name && majorVersion.MatchString(base)
}

// importedByPackageClause finds a package whose name differs from that of its
// folder. It has to parse each import, so it is the last resort.
func (l *loader) importedByPackageClause(file *goFile, name string) []*goPackage {
	for _, spec := range file.Imports {
		if spec.Name != nil {
			continue
		}
		dir, ok := l.locate(path.Dir(file.path), ImportPath(spec))
		if !ok {
			continue
		}
		if pkg := l.load(dir); pkg.name == name {
			return []*goPackage{pkg}
		}
	}
	return nil
}

// locate finds the folder of an import, as seen from the folder importer. It
// looks in the module, the workspace and vendor/.
func (l *loader) locate(importer, target string) (string, bool) {
	modules := l.modulesAround(importer)
	candidates := moduleDirs(modules, target)
	candidates = append(candidates, vendorDirs(importer, target)...)
	if len(modules) == 0 {
		candidates = append(candidates, gopathDirs(target)...)
	}
	for _, dir := range candidates {
		if info, err := fs.Stat(l.fsys, dir); err == nil && info.IsDir() {
			return dir, true
		}
	}
	return "", false
}

// moduleDirs returns where an import would be in each module whose path it starts with.
func moduleDirs(modules []module, target string) []string {
	var dirs []string
	for _, m := range modules {
		if rest, ok := strings.CutPrefix(target+"/", m.path+"/"); ok {
			dirs = append(dirs, path.Join(m.dir, rest))
		}
	}
	return dirs
}

// vendorDirs returns where an import would be in each vendor folder from importer up to the root.
func vendorDirs(importer, target string) []string {
	var dirs []string
	for dir := importer; dir != "."; dir = path.Dir(dir) {
		dirs = append(dirs, path.Join(dir, "vendor", target))
	}
	return append(dirs, path.Join("vendor", target))
}

// gopathDirs guesses where an import is in a tree with no go.mod. Such a tree
// does not state its own import path, so "example.com/a/b" may be in "a/b" or in "b".
func gopathDirs(target string) []string {
	host, rest, _ := strings.Cut(target, "/")
	if !strings.Contains(host, ".") {
		return nil // It is in the standard library.
	}
	dirs := []string{path.Join("staging/src", target)} // Kubernetes keeps its libraries here.
	for rest != "" {
		dirs = append(dirs, rest)
		_, rest, _ = strings.Cut(rest, "/")
	}
	return dirs
}
