package fold

import (
	"go/ast"
	"go/token"
	"slices"
)

// hasEffects reports whether a program could tell that an expression was not evaluated. Any call
// might do anything, and an index or a "*" might panic. Reading a field counts as harmless.
func (t *tree) hasEffects(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Ident, *ast.BasicLit, *ast.FuncLit:
		return false
	case *ast.ParenExpr:
		return t.hasEffects(expr.X)
	case *ast.SelectorExpr:
		return t.hasEffects(expr.X)
	case *ast.UnaryExpr:
		return expr.Op == token.ARROW || t.hasEffects(expr.X)
	case *ast.BinaryExpr:
		mayPanic := slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, expr.Op) && !is[*ast.BasicLit](expr.Y)
		return mayPanic || t.haveEffects(expr.X, expr.Y)
	case *ast.KeyValueExpr:
		return t.haveEffects(expr.Key, expr.Value)
	case *ast.CompositeLit:
		return t.haveEffects(expr.Elts...)
	case *ast.CallExpr:
		return t.callHasEffects(expr)
	}
	return true
}

func (t *tree) haveEffects(exprs ...ast.Expr) bool { return slices.ContainsFunc(exprs, t.hasEffects) }

func (t *tree) callHasEffects(call *ast.CallExpr) bool {
	switch {
	case t.isBuiltIn(call.Fun, "make"):
		return t.haveEffects(call.Args[1:]...)
	case t.isBuiltIn(call.Fun, "len", "cap", "min", "max", "new", "string", "bool", "int", "int32", "int64", "float64"):
		return t.haveEffects(call.Args...)
	case slices.Contains(t.askers, t.textOf(call.Fun)) && t.onlyAsks(call):
		return t.haveEffects(call.Args...) // it asks about another gate
	}
	return true
}
