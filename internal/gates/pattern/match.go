package pattern

import (
	"go/ast"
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
	if !mayStart(p.match, node) || !m.node(p.match, node) || m.holes[Name] == nil {
		return nil
	}
	return []Match{{Whole: node, Holes: m.holes}}
}

// mayStart keeps a pattern for a literal from matching one of unknown type, or the name of a variable that holds one.
func mayStart(pattern, node ast.Node) bool {
	if _, isLiteral := plain(pattern).(*ast.CompositeLit); !isLiteral {
		return true
	}
	literal, ok := node.(*ast.CompositeLit)
	return ok && literal.Type != nil
}

// Resembles reports whether a node that does not match calls the pattern's functions, with at least as many arguments.
func (p Pattern) Resembles(node ast.Node) bool {
	pattern, isCall := p.match.(*ast.CallExpr)
	call, isAlsoCall := node.(*ast.CallExpr)
	if !isCall || !isAlsoCall || nameOf(pattern.Fun) != nameOf(call.Fun) {
		return false
	}
	wantedRoot, _ := chain(pattern)
	root, _ := chain(call)
	return nameOf(wantedRoot.Fun) == nameOf(root.Fun) && len(root.Args) >= len(positional(wantedRoot))
}

// FindAssigned returns the gate that "list[key] = value" adds to a map that the pattern matches.
func (p Pattern) FindAssigned(node ast.Node, follow Follow) (Match, bool) {
	element, isMap := listElement(p.match).(*ast.KeyValueExpr)
	statement, isAssignment := node.(*ast.AssignStmt)
	if !isMap || !isAssignment || len(statement.Lhs) != 1 {
		return Match{}, false
	}
	target, isIndexed := statement.Lhs[0].(*ast.IndexExpr)
	if !isIndexed {
		return Match{}, false
	}
	list, isLiteral := plain(follow(target.X)).(*ast.CompositeLit)
	m := newMatcher(follow)
	if !isLiteral || !m.node(plain(p.match).(*ast.CompositeLit).Type, list.Type) {
		return Match{}, false
	}
	fits := m.node(element.Key, target.Index) && m.node(element.Value, statement.Rhs[0])
	return Match{Whole: statement, List: list, Holes: m.holes, IsOdd: !fits}, true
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
