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
	var edits []textedit.Edit
	for _, spec := range unused {
		edits = append(edits, t.dropImport(spec, unused)...)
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

func (t *tree) dropImport(spec *ast.ImportSpec, unused []*ast.ImportSpec) []textedit.Edit {
	if t.actsOnLoad(spec) {
		return replaceRange(spec.Pos(), spec.Path.Pos(), markBlank+" ")
	}
	group := t.parents[spec].(*ast.GenDecl)
	stays := func(other ast.Spec) bool {
		return !slices.Contains(unused, other.(*ast.ImportSpec)) || t.actsOnLoad(other.(*ast.ImportSpec))
	}
	if !slices.ContainsFunc(group.Specs, stays) {
		return replace(group, seam)
	}
	return t.dropWithComments(spec, spec.End())
}

// standardActor matches the standard packages that programs import for what they register.
var standardActor = lazyregexp.New(`^(?:embed|expvar|net/http/pprof|image/(?:gif|jpeg|png))$`)

// actsOnLoad reports whether a package is known to do something merely by being imported. The gate's own
// does, but whatever takes the program's flags imports that too.
func (t *tree) actsOnLoad(spec *ast.ImportSpec) bool {
	imported := t.gate.Finder.Imported(t.Name, spec)
	isOwn := !gosource.IsVendored(imported.Dir) && !t.gate.Finder.IsHome(imported.Dir)
	return standardActor.MatchString(pathOf(spec)) || isOwn && len(imported.Functions("init")) > 0
}
