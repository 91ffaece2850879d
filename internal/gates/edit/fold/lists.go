package fold

import (
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// dropFromList takes a removed gate out of a list that only says which gates there are. Any other list may
// decide what the program does, as one of controllers to start would, so there the compiler stops at the gate.
func (t *tree) dropFromList(ref reference, isLasting func(ast.Expr) bool) []textedit.Edit {
	switch parent := t.parents[ref.Expr].(type) {
	case *ast.KeyValueExpr:
		list := t.parents[parent].(*ast.CompositeLit)
		_, isMap := t.typeOf(list).(*ast.MapType)
		if isMap && parent.Key == ref.Expr && t.isPlainValue(parent, isLasting) && (t.isCatalogue(list) || ref.Expr != ref.name) {
			return t.dropAndTell(parent, list.Lbrace)
		}
	case *ast.CompositeLit:
		slice, ok := t.typeOf(parent).(*ast.ArrayType)
		if !ok || slice.Len != nil || !t.isCatalogue(parent) {
			return nil
		}
		if entry := t.needlessDependencies(parent); entry != nil {
			return t.dropItem(entry)
		}
		return t.dropAndTell(ref.Expr, parent.Lbrace)
	case *ast.CallExpr:
		if t.picksGates(parent, ref.Expr) || t.makesList(parent) && t.isCatalogue(parent) {
			return t.dropAndTell(ref.Expr, parent.Lparen)
		}
	}
	return nil
}

// dropAndTell marks a list that is far from the gates, so that a person looks at it.
func (t *tree) dropAndTell(item ast.Node, opening token.Pos) []textedit.Edit {
	if t.isNearGates() {
		return t.dropItem(item)
	}
	return append(replaceRange(opening+1, opening+1, listSeam), t.dropItem(item)...)
}

var makesSet = regexp.MustCompile(`^\w*sets\.New`)

// isNearGates reports whether the file is in the gate's package, or in one such as "agent/features".
func (t *tree) isNearGates() bool {
	return t.gate.Finder.IsHome(path.Dir(t.Name)) || gosource.NamesGates(path.Base(path.Dir(t.Name)))
}

// isPlainValue reports whether an entry of a map holds nothing that the program would miss.
func (t *tree) isPlainValue(entry *ast.KeyValueExpr, isLasting func(ast.Expr) bool) bool {
	switch value := entry.Value.(type) {
	case *ast.CompositeLit:
		isData := t.isNearGates() && !t.hasEffects(value) && !has(value, is[*ast.FuncLit])
		return len(value.Elts) == 0 || isData
	case *ast.BasicLit:
		return t.isNearGates()
	}
	return isLasting(entry.Value) || t.isBuiltIn(entry.Value, "nil")
}

// isCatalogue reports whether a list is a variable of its package or is returned as it is. Near the gates a local counts too.
func (t *tree) isCatalogue(list ast.Node) bool {
	switch parent := t.parents[list].(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.ValueSpec, *ast.AssignStmt:
		return t.above(parent, isFunction) == nil || t.isNearGates()
	case *ast.KeyValueExpr:
		outer := t.parents[parent].(*ast.CompositeLit)
		return is[*ast.MapType](t.typeOf(outer)) && t.isCatalogue(outer)
	case *ast.CallExpr:
		return t.isNearGates() && registers.MatchString(lastName(parent.Fun))
	}
	return false
}

var registers = regexp.MustCompile(`^(?:Add|Register)`)

// needlessDependencies returns a gate's entry in a map of dependencies if the list is its only one, unless the map has empty entries.
func (t *tree) needlessDependencies(list *ast.CompositeLit) ast.Node {
	entry, isEntry := t.parents[list].(*ast.KeyValueExpr)
	if !isEntry || len(list.Elts) > 1 || !t.isNearGates() {
		return nil
	}
	all := t.parents[entry].(*ast.CompositeLit)
	isEmpty := func(node ast.Node) bool {
		needs, ok := node.(*ast.CompositeLit)
		return ok && len(needs.Elts) == 0
	}
	if lastName(t.typeOf(all).(*ast.MapType).Key) != "Feature" || has(all, isEmpty) {
		return nil
	}
	return entry
}

// makesList reports whether a call makes a slice or a set, and could do with one item less.
func (t *tree) makesList(call *ast.CallExpr) bool {
	if t.isBuiltIn(call.Fun, "append") {
		return len(call.Args) > 2
	}
	// With no item, only brackets would tell a set's type.
	return makesSet.MatchString(t.textOf(call.Fun)) && (len(call.Args) > 1 || is[*ast.IndexExpr](call.Fun))
}

// picksGates reports whether an argument is one of any number of gates, for which the gates' own package returns a map or a list.
func (t *tree) picksGates(call *ast.CallExpr, arg ast.Expr) bool {
	functions, isLibrary := t.callees(call)
	if !isLibrary || len(functions) != 1 || !isVariadic(functions[0]) || functions[0].Type.Results.NumFields() != 1 {
		return false
	}
	params := functions[0].Type.Params
	result := functions[0].Type.Results.List[0].Type
	isOfGates := lastName(params.List[len(params.List)-1].Type.(*ast.Ellipsis).Elt) == "Feature"
	return isOfGates && slices.Index(call.Args, arg) >= params.NumFields()-1 && (is[*ast.MapType](result) || is[*ast.ArrayType](result))
}
