package fold

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/gosource"
)

// homeOf returns where the file declares a name, or token.NoPos. The parser works that out
// with no types, so it takes the name of a field in a literal for a variable; isMember makes up for that.
func homeOf(name *ast.Ident) token.Pos {
	if name.Obj == nil {
		return token.NoPos
	}
	return name.Obj.Pos()
}

// rebindInTypeSwitch mends a slip of the parser. Each case of a type switch
// declares the switch's variable itself, so a ":=" there only assigns to it.
func (t *tree) rebindInTypeSwitch(name *ast.Ident) {
	assignment, _ := name.Obj.Decl.(*ast.AssignStmt)
	variable := t.switchedOn(t.parents[assignment])
	if variable != nil && variable.Name == name.Name {
		name.Obj = variable.Obj
	}
}

// switchedOn returns the variable of a type switch, given one of its cases, and otherwise nil.
func (t *tree) switchedOn(clause ast.Node) *ast.Ident {
	typeSwitch, ok := t.parents[t.parents[clause]].(*ast.TypeSwitchStmt)
	if !ok || !is[*ast.CaseClause](clause) {
		return nil
	}
	names, _ := sidesOf(typeSwitch.Assign)
	if names == nil {
		return nil
	}
	return names[0].(*ast.Ident)
}

// isLocal reports whether a name is declared within a function.
func (t *tree) isLocal(name *ast.Ident) bool {
	return homeOf(name).IsValid() && t.syntax.Scope.Lookup(name.Name) != name.Obj
}

// isBuiltIn reports whether an expression is one of Go's own names.
func (t *tree) isBuiltIn(expr ast.Expr, names ...string) bool {
	name, ok := expr.(*ast.Ident)
	return ok && slices.Contains(names, name.Name) && !homeOf(name).IsValid() && t.ownPackage().Lookup(name.Name) == nil
}

func (t *tree) ownPackage() gosource.Package { return t.gate.Finder.PackageOf(t.Name) }

// isMember reports whether a name is that of a field, a method or a part of a package, and so of nothing in scope.
func (t *tree) isMember(name *ast.Ident) bool {
	switch parent := t.parents[name].(type) {
	case *ast.SelectorExpr:
		return parent.Sel == name
	case *ast.FuncDecl:
		return parent.Recv != nil
	case *ast.KeyValueExpr:
		return parent.Key == name && t.isField(name, t.parents[parent].(*ast.CompositeLit))
	}
	return false
}

func (t *tree) isField(key *ast.Ident, literal *ast.CompositeLit) bool {
	switch t.typeOf(literal).(type) {
	case *ast.MapType, *ast.ArrayType:
		return false
	case *ast.SelectorExpr:
		return key.IsExported() // no other field of another package can be set
	}
	return true
}

// typeOf returns the type of a literal as far as its package spells it out.
func (t *tree) typeOf(literal *ast.CompositeLit) ast.Expr {
	if literal.Type != nil {
		return t.underlying(literal.Type)
	}
	outer := t.above(literal, is[*ast.CompositeLit]).(*ast.CompositeLit)
	switch container := t.typeOf(outer).(type) {
	case *ast.ArrayType:
		return t.underlying(container.Elt)
	case *ast.MapType:
		if pair, ok := t.parents[literal].(*ast.KeyValueExpr); ok && pair.Key == literal {
			return t.underlying(container.Key)
		}
		return t.underlying(container.Value)
	default:
		return container
	}
}

// underlying follows the names of types within the package.
func (t *tree) underlying(typ ast.Expr) ast.Expr {
	const longestChain = 10 // a file that does not compile may have a cycle
	for range longestChain {
		switch named := typ.(type) {
		case *ast.StarExpr:
			typ = named.X
		case *ast.IndexExpr:
			typ = named.X
		case *ast.IndexListExpr:
			typ = named.X
		case *ast.Ident:
			spec, ok := t.declarationOf(named).(*ast.TypeSpec)
			if !ok {
				return typ
			}
			typ = spec.Type
		}
	}
	return typ
}

// declarationOf returns what declares a name in the file or its package, or nil.
func (t *tree) declarationOf(name *ast.Ident) ast.Node {
	if name.Obj == nil {
		return t.ownPackage().Lookup(name.Name)
	}
	node, _ := name.Obj.Decl.(ast.Node)
	return node
}
