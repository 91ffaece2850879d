package gosource

import (
	"go/ast"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// reportOverrides takes out the assignments that change a declared gate in
// some cases only. The gate keeps the state that it is declared with.
func (r *reader) reportOverrides() {
	declared := map[string]decl.Declaration{}
	for _, d := range r.set.Declarations {
		if !r.conditional[d.Whole.Start] {
			declared[d.Name] = d
		}
	}
	r.set.Declarations = slices.DeleteFunc(r.set.Declarations, func(d decl.Declaration) bool {
		usual, ok := declared[d.Name]
		overrides := ok && r.conditional[d.Whole.Start]
		if overrides && !slices.Equal(usual.Specs, d.Specs) {
			r.set.Problems = append(r.set.Problems, decl.Problem{
				Gate:    d.Name,
				Span:    d.Key,
				Comment: d.Comment,
				Message: d.Name + " is given another state in some cases, at run time, and only its declared one is read; waive this if it is meant",
			})
		}
		return overrides
	})
}

// reportStraySpecs reports each spec that is written out and belongs to no gate.
// It may be a gate in a form that is not understood, which must not go unnoticed.
func (r *reader) reportStraySpecs(pkg *goPackage) {
	if _, isLibrary := pkg.types["FeatureSpec"]; isLibrary {
		return // A gate library has specs of its own, which are not gates.
	}
	accountedFor := map[ast.Node]bool{}
	for _, node := range slices.Concat(r.handled, r.namedLiterals) {
		accountedFor[node] = true
	}
	for _, file := range pkg.files {
		ast.Inspect(file.File, func(node ast.Node) bool {
			if accountedFor[node] {
				return false
			}
			literal, ok := node.(*ast.CompositeLit)
			if !ok || !r.holdsSpecs(literal, scope{file: file}) {
				return true
			}
			r.problem("", literal, r.entryComment(file, literal),
				"this spec is in no map of gates, so its gate cannot be read; declare it in a map[Feature]FeatureSpec or map[Feature]VersionedSpecs")
			return false
		})
	}
}

// holdsSpecs reports whether a literal gives a constant state in a spec, in a
// list of specs, or in a map of specs that is not a map of gates.
func (r *reader) holdsSpecs(literal *ast.CompositeLit, in scope) bool {
	typ := literal.Type
	if mapType, ok := typ.(*ast.MapType); ok && r.mapShape(mapType, in) == unrelated {
		typ = mapType.Value
	}
	if pointer, ok := typ.(*ast.StarExpr); ok {
		typ = pointer.X
	}
	switch r.valueShape(typ, in, 0) {
	case oneSpec, wrappedSpec, versionedSpecs:
		return r.statesAnything(literal, in) && !r.isPlaceholder(literal, in)
	}
	return false
}

// isPlaceholder reports whether a spec is pre-alpha, which is how code says that a gate does not exist yet.
func (r *reader) isPlaceholder(literal *ast.CompositeLit, in scope) bool {
	return slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		field, keyed := element.(*ast.KeyValueExpr)
		return keyed && r.stageName(field.Value, in) == "PreAlpha"
	})
}
