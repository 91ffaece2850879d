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
	setter   = lazyregexp.New(`(?i)^(?:set|with).*(?:feature|gate)|^SetFromMap$`)
	makesSet = lazyregexp.New(`^\w*sets\.New`)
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
		// A test may compare with such a map, and the setting does no harm while the gate is there.
		if isLasting(t.valueGiven(ref)) && (t.gate.IsRemoved || slices.ContainsFunc(t.usesOf(literal), t.isApplied)) {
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
		if isSetter(parent) && last > 0 && parent.Args[last-1] == ref.Expr {
			return parent.Args[last]
		}
	}
	return nil
}

// holdsSettings reports whether a map's key is surely the gate. A string is so only in a test's map that is named for gates.
func (t *tree) holdsSettings(literal *ast.CompositeLit, ref reference) bool {
	if !ref.isString() {
		return true
	}
	return t.IsTest && speaksOfGates.MatchString(lastName(t.holderOf(literal))+" "+types.ExprString(t.typeOf(literal)))
}

// holderOf returns the field, the variable or the function that a literal is for, or nil.
func (t *tree) holderOf(literal *ast.CompositeLit) ast.Expr {
	switch parent := t.parents[literal].(type) {
	case *ast.KeyValueExpr:
		return parent.Key
	case *ast.CallExpr:
		return parent.Fun
	}
	if names, _ := sidesOf(t.parents[literal]); len(names) == 1 {
		return names[0]
	}
	return nil
}

// usesOf returns where a test takes a map from its field or its variable, or else the map itself.
func (t *tree) usesOf(literal *ast.CompositeLit) []ast.Expr {
	holder, isNamed := t.holderOf(literal).(*ast.Ident)
	if !isNamed || is[*ast.CallExpr](t.parents[literal]) {
		return []ast.Expr{literal}
	}
	var uses []ast.Expr
	for node := range ast.Preorder(t.above(literal, is[ast.Decl])) {
		name, ok := node.(*ast.Ident)
		switch {
		case !ok || name.Name != holder.Name || isDeclaration(name):
		case is[*ast.SelectorExpr](t.parents[name]):
			uses = append(uses, t.parents[name].(ast.Expr))
		case !t.isMember(name):
			uses = append(uses, name)
		}
	}
	return uses
}

// isApplied reports whether a test sets gates from a map here.
func (t *tree) isApplied(settings ast.Expr) bool {
	switch parent := t.parents[settings].(type) {
	case *ast.CallExpr:
		return t.IsTest && isSetter(parent)
	case *ast.RangeStmt:
		return t.IsTest && has(parent.Body, isSetter)
	}
	return false
}

func isSetter(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && setter.MatchString(lastName(call.Fun))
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
		// With the field left out the map is nil, which serves as an empty one only to be read.
		uses := t.usesOf(literal)
		if len(uses) > 0 && !slices.ContainsFunc(uses, func(use ast.Expr) bool { return !t.isApplied(use) }) {
			return t.dropItem(parent)
		}
	case *ast.CallExpr:
		if edits := t.dropSetter(parent); edits != nil && isSetter(parent) {
			return edits
		}
	}
	return replaceRange(literal.Lbrace, literal.End(), "{}")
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
