package pattern

import (
	"go/ast"
	"go/types"
	"slices"
)

// Match is one gate, as a pattern found it.
type Match struct {
	// Whole is the call, the constant, or the element of a list.
	Whole ast.Node
	// List is the map or the list that holds it, or nil.
	List  *ast.CompositeLit
	Holes map[Hole][]ast.Expr
	// IsOdd marks an element that is not written as the pattern says. Only its name may have been captured.
	IsOdd bool
}

// First returns what a hole holds, or nil.
func (m Match) First(hole Hole) ast.Expr {
	if len(m.Holes[hole]) == 0 {
		return nil
	}
	return m.Holes[hole][0]
}

// Follow returns the value that a variable was given, or else the expression itself.
type Follow func(ast.Expr) ast.Expr

// Find returns the gates that a node declares: none, one, or one for each element of a list.
func (p Pattern) Find(node ast.Node, follow Follow) []Match {
	if element := listElement(p.match); element != nil {
		return p.findElements(element, node, follow)
	}
	m := newMatcher(follow)
	if literal, ok := node.(*ast.CompositeLit); ok && literal.Type == nil || !m.node(p.match, node) || m.holes[Name] == nil {
		return nil
	}
	return []Match{{Whole: node, Holes: m.holes}}
}

// listElement returns the one element of a pattern for a map or a list of gates, and nil for any other pattern.
func listElement(pattern ast.Node) ast.Expr {
	literal, ok := plain(pattern).(*ast.CompositeLit)
	if !ok || len(literal.Elts) != 1 {
		return nil
	}
	if pair, keyed := literal.Elts[0].(*ast.KeyValueExpr); keyed && holeOf(pair.Key) == "" {
		return nil
	}
	return literal.Elts[0]
}

func (p Pattern) findElements(pattern ast.Expr, node ast.Node, follow Follow) []Match {
	list, ok := node.(*ast.CompositeLit)
	if !ok || !newMatcher(follow).node(plain(p.match).(*ast.CompositeLit).Type, list.Type) {
		return nil
	}
	var found []Match
	for _, element := range list.Elts {
		m := newMatcher(follow)
		fits := m.node(pattern, element) && m.holes[Name] != nil
		found = append(found, Match{Whole: element, List: list, Holes: m.holes, IsOdd: !fits})
	}
	return found
}

// AppliesTo reports whether the files of a package meet the pattern's condition.
func (p Pattern) AppliesTo(files []*ast.File) bool {
	if p.condition == nil {
		return true
	}
	m := newMatcher(func(expr ast.Expr) ast.Expr { return expr })
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if m.node(p.condition, node) {
				return true
			}
		}
	}
	return false
}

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

func (m matcher) valueSpec(pattern, code *ast.ValueSpec) bool {
	hasType := pattern.Type == nil || m.node(pattern.Type, code.Type)
	return hasType && len(code.Names) == 1 && m.node(pattern.Names[0], code.Names[0]) && m.inOrder(pattern.Values, code.Values)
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
		return true
	}
	return m.inAnyOrder(callsAmong(pattern.Args[fixed:]), callsAmong(code.Args[fixed:]))
}
