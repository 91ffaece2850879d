package fold

import (
	"go/ast"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

func pathOf(spec *ast.ImportSpec) string {
	unquoted, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return unquoted
}

// packageName captures the usual name in a path's last part, such as "go-yaml" or "yaml.v3".
var packageName = lazyregexp.New(`^(?:go-)?(\w+)`)

// namesOf returns what an import may be called by. Only a package in the tree can tell for sure.
func (t *tree) namesOf(spec *ast.ImportSpec) []string {
	if spec.Name != nil {
		return []string{spec.Name.Name}
	}
	dir, base := path.Split(pathOf(spec))
	names := []string{strings.ReplaceAll(base, "-", "")}
	if majorVersion.MatchString(base) {
		base = path.Base(dir)
	}
	if match := packageName.FindStringSubmatch(base); match != nil {
		names = append(names, match[1])
	}
	return names
}

var majorVersion = lazyregexp.New(`^v\d+$`)

// importOf returns the import that an expression names, or nil.
func (t *tree) importOf(expr ast.Expr) *ast.ImportSpec {
	name, ok := expr.(*ast.Ident)
	if !ok || homeOf(name).IsValid() {
		return nil
	}
	var best *ast.ImportSpec
	for _, spec := range t.syntax.Imports {
		switch at := slices.Index(t.namesOf(spec), name.Name); {
		case at == 0:
			return spec
		case at > 0:
			best = spec
		}
	}
	if best != nil || t.ownPackage().Lookup(name.Name) != nil {
		return best
	}
	// Packages are parsed only now, for one whose name is not that of its folder.
	for _, spec := range t.syntax.Imports {
		if spec.Name == nil && t.gate.Finder.Imported(t.Name, spec).Name == name.Name {
			return spec
		}
	}
	return nil
}

// outsideNames returns one use of each name that the file does not declare.
func (t *tree) outsideNames() map[string]*ast.Ident {
	names := map[string]*ast.Ident{}
	for _, name := range t.syntax.Unresolved {
		names[name.Name] = name
	}
	return names
}

// dropImports deletes those that the saved file used, and that this one does not.
func (t *tree) dropImports(saved *tree) []textedit.Edit {
	var unused []*ast.ImportSpec
	now := t.outsideNames()
	for name, use := range saved.outsideNames() {
		if now[name] != nil {
			continue
		}
		spec := t.dotImportOf(name)
		if is[*ast.SelectorExpr](saved.parents[use]) && spec == nil {
			spec = t.importOf(use)
		}
		if spec != nil && !slices.Contains(unused, spec) && !t.usesDotImport(spec, now) {
			unused = append(unused, spec)
		}
	}
	used := slices.DeleteFunc(slices.Clone(t.syntax.Imports), func(spec *ast.ImportSpec) bool { return slices.Contains(unused, spec) })
	var edits []textedit.Edit
	var gone []ast.Spec
	for _, spec := range unused {
		if t.actsOnLoad(spec, used) {
			edits = append(edits, replaceRange(spec.Pos(), spec.Path.Pos(), markBlank+" ")...)
		} else {
			gone = append(gone, spec)
		}
	}
	for _, spec := range gone {
		edits = append(edits, t.dropImport(spec, gone)...)
	}
	return outermost(edits)
}

// dotImportOf returns the package in the tree that puts a name into the file's scope, or nil.
func (t *tree) dotImportOf(name string) *ast.ImportSpec {
	for _, spec := range t.syntax.Imports {
		if isDot(spec) && ast.IsExported(name) && t.gate.Finder.Imported(t.Name, spec).Lookup(name) != nil {
			return spec
		}
	}
	return nil
}

func isDot(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }

func (t *tree) usesDotImport(spec *ast.ImportSpec, names map[string]*ast.Ident) bool {
	for name := range names {
		if t.dotImportOf(name) == spec {
			return true
		}
	}
	return false
}

func (t *tree) dropImport(spec ast.Spec, gone []ast.Spec) []textedit.Edit {
	group := t.parents[spec].(*ast.GenDecl)
	if slices.ContainsFunc(group.Specs, func(other ast.Spec) bool { return !slices.Contains(gone, other) }) {
		return t.dropWithComments(spec, spec.End())
	}
	return replace(group, seam)
}

// standardActor matches the standard packages that programs import for what they register.
var standardActor = lazyregexp.New(`^(?:embed|expvar|net/http/pprof|image/(?:gif|jpeg|png))$`)

// actsOnLoad reports whether a package is known to do something merely by being imported, and might not be loaded
// without this import. The gate's own does something, but whatever takes the program's flags imports that too.
func (t *tree) actsOnLoad(spec *ast.ImportSpec, used []*ast.ImportSpec) bool {
	imported := t.gate.Finder.Imported(t.Name, spec)
	if imported.Functions("init") == nil || gosource.IsVendored(imported.Dir) || t.gate.Finder.IsHome(imported.Dir) {
		return standardActor.MatchString(pathOf(spec))
	}
	return !t.loads(t.Name, used, imported.Dir, map[string]bool{})
}

// loads reports whether some imports of a file lead to a folder. It does not go through files that may be folded too.
func (t *tree) loads(file string, specs []*ast.ImportSpec, dir string, seen map[string]bool) bool {
	for _, spec := range specs {
		next, isInTree := t.gate.Finder.Locate(file, spec)
		if next == dir {
			return true
		}
		if !isInTree || seen[next] || gosource.IsVendored(next) {
			continue
		}
		seen[next] = true
		for _, other := range t.gate.Finder.Imported(file, spec).Files {
			name := t.gate.Finder.Position(other).Filename
			if !t.importsGate(name, other) && t.loads(name, other.Imports, dir, seen) {
				return true
			}
		}
	}
	return false
}

func (t *tree) importsGate(name string, file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		dir, _ := t.gate.Finder.Locate(name, spec)
		return t.gate.Finder.IsHome(dir)
	})
}
