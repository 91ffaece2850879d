package fold

import (
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// packageName captures the usual name in a path's last part, such as "go-yaml" or "yaml.v3".
var packageName = regexp.MustCompile(`^(?:go(?:lang)?[-.])?(\w+)`)

// namesOf returns what an import may be called by. Only a package in the tree can tell for sure.
func (t *tree) namesOf(spec *ast.ImportSpec) []string {
	if spec.Name != nil {
		return []string{spec.Name.Name}
	}
	dir, base := path.Split(gosource.ImportPath(spec))
	names := []string{strings.ReplaceAll(base, "-", "")}
	if majorVersion.MatchString(base) {
		base = path.Base(dir)
	}
	if match := packageName.FindStringSubmatch(base); match != nil {
		names = append(names, match[1])
	}
	return names
}

var majorVersion = regexp.MustCompile(`^v\d+$`)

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

// keyOf tells imports apart, even two of one package.
func keyOf(spec *ast.ImportSpec) string { return fmt.Sprint(spec.Name, spec.Path.Value) }

// usedImports returns the keys of the imports that the file may need. A name that
// cannot be traced counts for each import whose own names are not known.
func (t *tree) usedImports() map[string]bool {
	used := map[string]bool{}
	var strays []*ast.Ident
	for _, name := range t.syntax.Unresolved {
		spec := t.dotImportOf(name.Name)
		if spec == nil && is[*ast.SelectorExpr](t.parents[name]) {
			spec = t.importOf(name)
		}
		if spec != nil {
			used[keyOf(spec)] = true
		} else if types.Universe.Lookup(name.Name) == nil && t.ownPackage().Lookup(name.Name) == nil {
			strays = append(strays, name)
		}
	}
	for _, spec := range t.syntax.Imports {
		if !used[keyOf(spec)] && slices.ContainsFunc(strays, func(name *ast.Ident) bool { return t.mayComeFrom(name, spec) }) {
			used[keyOf(spec)] = true
		}
	}
	return used
}

func (t *tree) mayComeFrom(name *ast.Ident, spec *ast.ImportSpec) bool {
	if _, isInTree := t.gate.Finder.Locate(t.Name, spec); isInTree {
		return false
	}
	if isDot(spec) {
		return name.IsExported()
	}
	return spec.Name == nil && is[*ast.SelectorExpr](t.parents[name]) && slices.Contains(t.oddImports, keyOf(spec))
}

// importsOfUnknownName returns the keys of those that the file does not call by any name that their paths suggest.
func (t *tree) importsOfUnknownName() []string {
	var keys []string
	for _, spec := range t.syntax.Imports {
		if !slices.ContainsFunc(t.syntax.Unresolved, func(name *ast.Ident) bool { return slices.Contains(t.namesOf(spec), name.Name) }) {
			keys = append(keys, keyOf(spec))
		}
	}
	return keys
}

// dropImports deletes those that the saved file used, and that this one does not.
func (t *tree) dropImports(saved *tree) []textedit.Edit {
	t.oddImports = saved.importsOfUnknownName()
	stillUsed := t.usedImports()
	var unused []*ast.ImportSpec
	for key := range saved.usedImports() {
		at := slices.IndexFunc(t.syntax.Imports, func(spec *ast.ImportSpec) bool { return keyOf(spec) == key })
		if !stillUsed[key] && at >= 0 {
			unused = append(unused, t.syntax.Imports[at])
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

func (t *tree) dropImport(spec ast.Spec, gone []ast.Spec) []textedit.Edit {
	group := t.parents[spec].(*ast.GenDecl)
	if slices.ContainsFunc(group.Specs, func(other ast.Spec) bool { return !slices.Contains(gone, other) }) {
		return t.dropWithComments(spec, spec.End())
	}
	return replace(group, seam)
}
