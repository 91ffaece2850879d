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
				Gate: d.Name, Span: d.Key, Comment: d.Comment,
				Message: d.Name + " is given another state in some cases, at run time, and only its declared one is read; waive this if it is meant",
			})
		}
		return overrides
	})
}

// reportStraySpecs is the net under every form that is not understood: a spec
// that is spelt out and belongs to no entry may be a gate that was missed.
func (r *reader) reportStraySpecs(pkg *goPackage) {
	if _, isLibrary := pkg.types["FeatureSpec"]; isLibrary {
		return
	}
	accounted := slices.Concat(r.handled, r.namedLiterals)
	for _, file := range pkg.files {
		in := scope{file: file}
		ast.Inspect(file.File, func(node ast.Node) bool {
			literal, ok := node.(*ast.CompositeLit)
			if !ok {
				return true
			} else if slices.ContainsFunc(accounted, func(n ast.Node) bool { return n.Pos() <= literal.Pos() && literal.End() <= n.End() }) {
				return false
			}
			typ := literal.Type
			if m, ok := typ.(*ast.MapType); ok && r.mapShape(m, in) == unrelated {
				typ = m.Value
			}
			if pointer, ok := typ.(*ast.StarExpr); ok {
				typ = pointer.X
			}
			if shape := r.valueShape(typ, in, 0); shape == unrelated || shape == featureList || !r.statesAnything(literal, in) {
				return true
			}
			r.set.Problems = append(r.set.Problems, decl.Problem{
				Span: r.span(literal), Comment: r.entryComment(file, literal),
				Message: "this spec is in no map of gates, so its gate cannot be read; declare it in a map[Feature]FeatureSpec or map[Feature]VersionedSpecs",
			})
			return false
		})
	}
}
