package fold

import (
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/gosource"
)

var (
	// standardActor matches the standard packages that programs import for what they register.
	standardActor = regexp.MustCompile(`^(?:embed|expvar|net/http/pprof|image/(?:gif|jpeg|png))$`)
	// inertLibrary matches the standard library, and the modules whose packages programs import with "_" when they want an effect.
	inertLibrary = regexp.MustCompile(`^(?:[^./]+(?:/|$)|golang\.org/x/|(?:sigs\.)?k8s\.io/)`)
	// registrar matches the calls with which a package's variables add a flag or a metric to the program.
	registrar = regexp.MustCompile(`^(?:p?flag|promauto|expvar)\.|Register`)
)

// actsOnLoad reports whether an import may load a package that does something merely by being loaded, and that
// nothing else is sure to load. The gate's own package does, but the code that takes the program's flags imports that too.
func (t *tree) actsOnLoad(spec *ast.ImportSpec, used []*ast.ImportSpec) bool {
	if standardActor.MatchString(gosource.ImportPath(spec)) {
		return true
	}
	if dir, isInTree := t.gate.Finder.Locate(t.Name, spec); !isInTree || gosource.IsVendored(dir) {
		return t.isOnlyImportOfOtherModule(spec, used)
	}
	needed := map[string]gosource.Package{}
	t.collectLoaded(t.Name, []*ast.ImportSpec{spec}, needed)
	actors := slices.DeleteFunc(slices.Collect(maps.Values(needed)), func(p gosource.Package) bool { return !acts(p) })
	if len(actors) == 0 {
		return false
	}
	loaded := t.stillLoaded(used)
	return slices.ContainsFunc(actors, func(p gosource.Package) bool { return loaded[p.Dir].Files == nil })
}

// isOnlyImportOfOtherModule errs on the safe side, since that package cannot be looked into. It may be a
// database driver, which the program then lacks only when it runs. A test would show the lack at once.
func (t *tree) isOnlyImportOfOtherModule(spec *ast.ImportSpec, used []*ast.ImportSpec) bool {
	target := gosource.ImportPath(spec)
	if t.IsTest || inertLibrary.MatchString(target) || gosource.NamesGates(target) {
		return false
	}
	importsIt := func(file *ast.File) bool {
		isSame := func(other *ast.ImportSpec) bool { return gosource.ImportPath(other) == target }
		return t.gate.Finder.Position(file).Filename != t.Name && slices.ContainsFunc(file.Imports, isSame)
	}
	packages := slices.AppendSeq([]gosource.Package{t.ownPackage()}, maps.Values(t.stillLoaded(used)))
	return !slices.ContainsFunc(packages, func(p gosource.Package) bool { return slices.ContainsFunc(p.Files, importsIt) })
}

// stillLoaded returns the repository's packages that the file's package loads without the imports that have become unused.
func (t *tree) stillLoaded(used []*ast.ImportSpec) map[string]gosource.Package {
	loaded := map[string]gosource.Package{}
	t.collectLoaded(t.Name, used, loaded)
	t.collectFrom(t.ownPackage(), loaded)
	return loaded
}

// collectLoaded adds the repository's own packages that some imports of a file lead to, by their folders.
func (t *tree) collectLoaded(file string, specs []*ast.ImportSpec, found map[string]gosource.Package) {
	for _, spec := range specs {
		dir, isInTree := t.gate.Finder.Locate(file, spec)
		if _, isKnown := found[dir]; isKnown || !isInTree || gosource.IsVendored(dir) || t.gate.Finder.IsHome(dir) {
			continue
		}
		found[dir] = t.gate.Finder.Imported(file, spec)
		t.collectFrom(found[dir], found)
	}
}

// collectFrom passes over the files that import the gate, since folding may take their imports too.
func (t *tree) collectFrom(p gosource.Package, found map[string]gosource.Package) {
	for _, file := range p.Files {
		name := t.gate.Finder.Position(file).Filename
		importsGate := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			dir, _ := t.gate.Finder.Locate(name, spec)
			return t.gate.Finder.IsHome(dir)
		})
		if !importsGate && name != t.Name {
			t.collectLoaded(name, file.Imports, found)
		}
	}
}

// acts reports whether a package has an init function, imports another for its effect, or registers something in a variable.
func acts(p gosource.Package) bool {
	isEffect := func(node ast.Node) bool {
		if spec, ok := node.(*ast.ImportSpec); ok {
			return spec.Name != nil && spec.Name.Name == "_" && gosource.ImportPath(spec) != "embed"
		}
		call, ok := node.(*ast.CallExpr)
		return ok && registrar.MatchString(types.ExprString(call.Fun))
	}
	return p.Functions("init") != nil || slices.ContainsFunc(p.Files, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Decls, func(d ast.Decl) bool { return is[*ast.GenDecl](d) && has(d, isEffect) })
	})
}
