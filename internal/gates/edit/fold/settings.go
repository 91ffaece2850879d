package fold

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/gatelog/gatelog/internal/text/lazyregexp"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

var (
	// setter matches SetFeatureGateDuringTest and WithFeatureGate.
	setter = lazyregexp.New(`(?i)^(?:set|with).*(?:feature|gate)`)
	// expectation matches the name of what a test compares with, which sets nothing.
	expectation = lazyregexp.New(`(?i)^(?:want|expect)|Equal|^Match`)
)

// dropReference deletes a setting of the lasting value, or a removed gate's place in a list. The reads have that value too.
func (t *tree) dropReference(ref reference, reads []ast.Expr) []textedit.Edit {
	isLasting := func(expr ast.Expr) bool {
		value, ok := constant(expr)
		return ok && value == t.gate.On || slices.Contains(reads, expr)
	}
	// A test's list may be of the gates to switch, and so be a test of the other value.
	leavesLists := t.gate.IsRemoved && !t.IsTest && !ref.isString()
	switch parent := t.parents[ref.Expr].(type) {
	case *ast.KeyValueExpr:
		literal := t.parents[parent].(*ast.CompositeLit)
		if parent.Key != ref.Expr {
			return nil
		}
		if isLasting(t.valueGiven(ref)) {
			return t.dropSetting(parent, literal)
		}
		if leavesLists && t.mapsToOtherThanState(literal) && !t.hasEffects(parent.Value) {
			return t.dropItem(parent)
		}
	case *ast.CompositeLit:
		// A loop may ask about each gate of its list.
		if list, ok := t.typeOf(parent).(*ast.ArrayType); ok && leavesLists && list.Len == nil && !is[*ast.RangeStmt](t.parents[parent]) {
			return t.dropFromList(ref.Expr, parent)
		}
	case *ast.CallExpr:
		if t.IsTest && isLasting(t.valueGiven(ref)) {
			return t.dropSetter(parent)
		}
		if leavesLists && t.isListItem(ref.Expr, parent) {
			return t.dropItem(ref.Expr)
		}
	}
	return nil
}

// valueGiven returns what a setter or a map of settings gives the gate, or nil.
func (t *tree) valueGiven(ref reference) ast.Expr {
	switch parent := t.parents[ref.Expr].(type) {
	case *ast.KeyValueExpr:
		literal := t.parents[parent].(*ast.CompositeLit)
		if parent.Key == ref.Expr && t.holdsSettings(literal, ref) && !t.mapsToOtherThanState(literal) {
			return parent.Value
		}
	case *ast.CallExpr:
		last := len(parent.Args) - 1
		if setter.MatchString(lastName(parent.Fun)) && last > 0 && parent.Args[last-1] == ref.Expr {
			return parent.Args[last]
		}
	}
	return nil
}

// holdsSettings reports whether a map can do without the gate's lasting value.
func (t *tree) holdsSettings(literal *ast.CompositeLit, ref reference) bool {
	role := t.roleOf(literal)
	if t.gate.IsRemoved && !ref.isString() {
		return true
	}
	return t.IsTest && speaksOfGates.MatchString(role+" "+types.ExprString(t.typeOf(literal))) && !expectation.MatchString(role)
}

// roleOf returns the name of the field, the variable or the function that a literal is for.
func (t *tree) roleOf(literal *ast.CompositeLit) string {
	switch parent := t.parents[literal].(type) {
	case *ast.KeyValueExpr:
		return lastName(parent.Key)
	case *ast.AssignStmt:
		return lastName(parent.Lhs[0])
	case *ast.ValueSpec:
		return parent.Names[0].Name
	case *ast.CallExpr:
		return lastName(parent.Fun)
	}
	return ""
}

func (t *tree) mapsToOtherThanState(literal *ast.CompositeLit) bool {
	typ, ok := t.typeOf(literal).(*ast.MapType)
	return ok && !slices.Contains([]string{"bool", "*bool", "string"}, types.ExprString(typ.Value))
}

// dropSetting also deletes the field or the call that a test's map is for, if this is its only setting.
func (t *tree) dropSetting(setting *ast.KeyValueExpr, literal *ast.CompositeLit) []textedit.Edit {
	if len(literal.Elts) > 1 || !t.IsTest {
		return t.dropItem(setting)
	}
	switch parent := t.parents[literal].(type) {
	case *ast.KeyValueExpr:
		if field, ok := parent.Key.(*ast.Ident); ok && t.isOnlyApplied(field) {
			return t.dropItem(parent)
		}
	case *ast.CallExpr:
		if edits := t.dropSetter(parent); edits != nil && setter.MatchString(lastName(parent.Fun)) {
			return edits
		}
	}
	return replaceRange(literal.Lbrace, literal.End(), "{}")
}

// isOnlyApplied reports whether the test does nothing with a field but to set its gates. A nil map then serves as an empty one.
func (t *tree) isOnlyApplied(field *ast.Ident) bool {
	isApplied := false
	for node := range ast.Preorder(t.above(field, is[ast.Decl])) {
		if use, ok := node.(*ast.SelectorExpr); !ok || use.Sel.Name != field.Name {
			continue
		}
		call, isCall := t.parents[node].(*ast.CallExpr)
		isApplied = is[*ast.RangeStmt](t.parents[node]) || isCall && setter.MatchString(lastName(call.Fun))
		if !isApplied {
			return false
		}
	}
	return isApplied
}

// dropSetter deletes a statement that is no more than a call which sets the gate, and the undoing of that.
func (t *tree) dropSetter(call *ast.CallExpr) []textedit.Edit {
	switch parent := t.parents[call].(type) {
	case *ast.ExprStmt, *ast.DeferStmt:
		if t.isInList(parent) {
			return t.dropStatement(parent.(ast.Stmt))
		}
	case *ast.CallExpr:
		isUndoing := parent.Fun == call || len(parent.Args) == 1 && slices.Contains([]string{"DeferCleanup", "Cleanup"}, lastName(parent.Fun))
		if isUndoing {
			return t.dropSetter(parent)
		}
	}
	return nil
}

// dropFromList also deletes a gate's entry in a map of dependencies if this was its only one, unless the map has empty entries.
func (t *tree) dropFromList(item ast.Expr, list *ast.CompositeLit) []textedit.Edit {
	entry, isEntry := t.parents[list].(*ast.KeyValueExpr)
	if !isEntry || len(list.Elts) > 1 {
		return t.dropItem(item)
	}
	all := t.parents[entry].(*ast.CompositeLit)
	typ, isMap := t.typeOf(all).(*ast.MapType)
	isEmpty := func(node ast.Node) bool {
		needs, ok := node.(*ast.CompositeLit)
		return ok && len(needs.Elts) == 0
	}
	if isMap && lastName(typ.Key) == "Feature" && !has(all, isEmpty) {
		return t.dropItem(entry)
	}
	return t.dropItem(item)
}

// isListItem reports whether an argument is one of any number, of which a call makes a set, a list or a map.
func (t *tree) isListItem(arg ast.Expr, call *ast.CallExpr) bool {
	switch {
	case t.isBuiltIn(call.Fun, "append"):
		return len(call.Args) > 2
	case makesSet.MatchString(t.textOf(call.Fun)):
		return len(call.Args) > 1 || is[*ast.IndexExpr](call.Fun) // with no item, nothing else would tell the type
	}
	functions, _ := t.callees(call)
	if len(functions) != 1 || !isVariadic(functions[0]) || functions[0].Type.Results.NumFields() != 1 {
		return false
	}
	params := functions[0].Type.Params
	result := functions[0].Type.Results.List[0].Type
	isOfGates := lastName(params.List[len(params.List)-1].Type.(*ast.Ellipsis).Elt) == "Feature"
	return isOfGates && slices.Index(call.Args, arg) >= params.NumFields()-1 && (is[*ast.MapType](result) || is[*ast.ArrayType](result))
}

var makesSet = lazyregexp.New(`^\w*sets\.New`)
