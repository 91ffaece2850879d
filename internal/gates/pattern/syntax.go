package pattern

import (
	"go/ast"
	"go/token"
	"strings"
)

// holeOf returns "" for a node that is no hole.
func holeOf(node ast.Node) Hole {
	ident, ok := node.(*ast.Ident)
	if !ok || !strings.HasPrefix(ident.Name, holePrefix) {
		return ""
	}
	return Hole(strings.TrimPrefix(ident.Name, holePrefix))
}

// nameOf returns the last name of "a.b.Name" or "Name", and "" for anything else.
func nameOf(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Ident:
		return node.Name
	case *ast.SelectorExpr:
		return node.Sel.Name
	}
	return ""
}

// keyOf returns the name of a struct's field in a literal, or "".
func keyOf(element ast.Expr) string {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return nameOf(pair.Key)
	}
	return ""
}

// plain takes off parentheses, and the marks of a pointer.
func plain(node ast.Node) ast.Node {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return plain(node.X)
	case *ast.StarExpr:
		return plain(node.X)
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			return plain(node.X)
		}
	}
	return node
}

// chain takes a().b().c() apart into its first call, and the methods that follow it.
func chain(call *ast.CallExpr) (root *ast.CallExpr, methods []*ast.CallExpr) {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		if before, ok := selector.X.(*ast.CallExpr); ok {
			root, methods = chain(before)
			return root, append(methods, call)
		}
	}
	return call, nil
}

// positional returns the arguments of a pattern that code must have in the same order.
func positional(pattern *ast.CallExpr) []ast.Expr {
	if !pattern.Ellipsis.IsValid() {
		return pattern.Args
	}
	end := len(pattern.Args)
	if holeOf(pattern.Args[end-1]) != "" {
		return pattern.Args[:end-1]
	}
	for end > 0 && len(callsAmong(pattern.Args[end-1:end])) == 1 {
		end--
	}
	return pattern.Args[:end]
}

func callsAmong(exprs []ast.Expr) []*ast.CallExpr {
	var calls []*ast.CallExpr
	for _, expr := range exprs {
		if call, ok := expr.(*ast.CallExpr); ok {
			calls = append(calls, call)
		}
	}
	return calls
}
