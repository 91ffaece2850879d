package pattern

import (
	"go/ast"
	"go/types"
	"slices"
)

// matcher compares a pattern with code. Parentheses and "&" count for nothing on either side.
type matcher struct {
	holes  map[Hole][]ast.Expr
	follow Follow
}

func newMatcher(follow Follow) matcher { return matcher{holes: map[Hole][]ast.Expr{}, follow: follow} }

func (m matcher) node(pattern, code ast.Node) bool {
	if hole := holeOf(pattern); hole != "" {
		expr, isExpr := code.(ast.Expr)
		if isExpr {
			m.holes[hole] = append(m.holes[hole], expr)
		}
		return isExpr
	}
	code = plain(code)
	switch pattern := plain(pattern).(type) {
	case *ast.Ident:
		return nameOf(code) == pattern.Name
	case *ast.SelectorExpr:
		return m.selector(pattern, code)
	case *ast.CallExpr:
		call, ok := code.(*ast.CallExpr)
		return ok && m.chain(pattern, call)
	case *ast.CompositeLit:
		if variable, isName := code.(*ast.Ident); isName {
			code = plain(m.follow(variable))
		}
		literal, ok := code.(*ast.CompositeLit)
		return ok && m.literal(pattern, literal)
	case *ast.KeyValueExpr:
		pair, ok := code.(*ast.KeyValueExpr)
		return ok && m.node(pattern.Key, pair.Key) && m.node(pattern.Value, pair.Value)
	case *ast.ValueSpec:
		spec, ok := code.(*ast.ValueSpec)
		return ok && m.valueSpec(pattern, spec)
	case *ast.BinaryExpr:
		binary, ok := code.(*ast.BinaryExpr)
		return ok && pattern.Op == binary.Op && m.node(pattern.X, binary.X) && m.node(pattern.Y, binary.Y)
	case *ast.MapType:
		typ, ok := code.(*ast.MapType)
		return ok && m.node(pattern.Key, typ.Key) && m.node(pattern.Value, typ.Value)
	case *ast.ArrayType:
		typ, ok := code.(*ast.ArrayType)
		return ok && m.node(pattern.Elt, typ.Elt)
	case ast.Expr:
		expr, ok := code.(ast.Expr)
		return ok && types.ExprString(pattern) == types.ExprString(expr)
	}
	return false
}

// selector lets "pkg.Name" match "Name" too, as it is written within that package.
func (m matcher) selector(pattern *ast.SelectorExpr, code ast.Node) bool {
	if selector, ok := code.(*ast.SelectorExpr); ok {
		return m.node(pattern.Sel, selector.Sel) && m.node(pattern.X, selector.X)
	}
	return holeOf(pattern.X) == "" && nameOf(code) == pattern.Sel.Name
}

// valueSpec takes `X = T("x")` for `X T = "x"`.
func (m matcher) valueSpec(pattern, code *ast.ValueSpec) bool {
	typ, values := code.Type, code.Values
	if calls := callsAmong(values); pattern.Type != nil && typ == nil && len(calls) == 1 {
		typ, values = calls[0].Fun, calls[0].Args
	}
	hasType := pattern.Type == nil || m.node(pattern.Type, typ)
	return hasType && len(code.Names) == 1 && m.node(pattern.Names[0], code.Names[0]) && m.inOrder(pattern.Values, values)
}

func (m matcher) inOrder(patterns, code []ast.Expr) bool {
	return slices.EqualFunc(patterns, code, func(pattern, expr ast.Expr) bool { return m.node(pattern, expr) })
}

// literal takes named fields in any order, and does without any of them.
func (m matcher) literal(pattern, code *ast.CompositeLit) bool {
	if pattern.Type != nil && code.Type != nil && !m.node(pattern.Type, code.Type) {
		return false
	}
	if len(pattern.Elts) == 0 || keyOf(pattern.Elts[0]) == "" {
		return m.inOrder(pattern.Elts, code.Elts)
	}
	for _, field := range code.Elts {
		i := slices.IndexFunc(pattern.Elts, func(wanted ast.Expr) bool { return keyOf(wanted) == keyOf(field) })
		if keyOf(field) == "" || i >= 0 && !m.node(pattern.Elts[i], field) {
			return false
		}
	}
	return true
}

// chain needs the first call of a chain and its last. Those between may come in any order, or not at all.
func (m matcher) chain(pattern, code *ast.CallExpr) bool {
	wantedRoot, wanted := chain(pattern)
	root, methods := chain(code)
	// In "r.Register(…)", r may hold what the pattern's first call returns.
	if selector, ok := root.Fun.(*ast.SelectorExpr); ok && len(wanted) > 0 && nameOf(root.Fun) == nameOf(wanted[len(wanted)-1].Fun) {
		if made, isCall := m.follow(selector.X).(*ast.CallExpr); isCall {
			root, methods = made, []*ast.CallExpr{root}
		}
	}
	if !m.node(wantedRoot.Fun, root.Fun) || !m.arguments(wantedRoot, root) || len(wanted) == 0 != (len(methods) == 0) {
		return false
	}
	if len(wanted) > 0 && nameOf(wanted[len(wanted)-1].Fun) != nameOf(methods[len(methods)-1].Fun) {
		return false
	}
	return m.inAnyOrder(wanted, methods)
}

func (m matcher) inAnyOrder(patterns, calls []*ast.CallExpr) bool {
	for _, call := range calls {
		i := slices.IndexFunc(patterns, func(pattern *ast.CallExpr) bool { return nameOf(pattern.Fun) == nameOf(call.Fun) })
		if i >= 0 && !m.arguments(patterns[i], call) {
			return false
		}
	}
	return true
}

// arguments allows more of them where the pattern ends in "...". A hole there takes them all, and calls there are options.
func (m matcher) arguments(pattern, code *ast.CallExpr) bool {
	fixed := len(positional(pattern))
	if !pattern.Ellipsis.IsValid() {
		return m.inOrder(pattern.Args, code.Args)
	}
	if len(code.Args) < fixed || !m.inOrder(pattern.Args[:fixed], code.Args[:fixed]) {
		return false
	}
	if hole := holeOf(pattern.Args[len(pattern.Args)-1]); hole != "" {
		m.holes[hole] = append(m.holes[hole], code.Args[fixed:]...)
		return !code.Ellipsis.IsValid() // what a slice holds is not known
	}
	return m.inAnyOrder(callsAmong(pattern.Args[fixed:]), callsAmong(code.Args[fixed:]))
}
