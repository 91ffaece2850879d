package fold

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// setter matches SetFeatureGateDuringTest and WithFeatureGate.
var setter = regexp.MustCompile(`(?i)^(?:set|with).*(?:feature|gate)|^SetFromMap$`)

// dropReference deletes a test's setting of the lasting value, or a removed gate's item in a list. The reads have that value too.
func (t *tree) dropReference(ref reference, reads []ast.Expr) []textedit.Edit {
	isLasting := func(expr ast.Expr) bool {
		value, ok := constant(expr)
		return ok && value == t.gate.On || slices.Contains(reads, expr)
	}
	if !t.IsTest && t.gate.IsRemoved && !ref.isString() {
		return t.dropFromList(ref, isLasting)
	}
	// A test's list stays. It may be of the gates to switch, and so be a test of the other value.
	if !t.IsTest || !isLasting(t.valueGiven(ref)) {
		return nil
	}
	setting, isInMap := t.parents[ref.Expr].(*ast.KeyValueExpr)
	if !isInMap {
		return t.dropSetter(t.parents[ref.Expr].(*ast.CallExpr))
	}
	// A test may compare with such a map, and the setting does no harm while the gate is there.
	literal := t.parents[setting].(*ast.CompositeLit)
	if t.gate.IsRemoved || slices.ContainsFunc(t.usesOf(literal), t.isApplied) {
		return t.dropSetting(setting, literal)
	}
	return nil
}

// testsOtherValue reports whether a node is in a test that may give the gate the other value, where a read has to stay.
func (t *tree) testsOtherValue(node ast.Node, references []reference) bool {
	if !t.IsTest {
		return false
	}
	test := t.above(node, func(node ast.Node) bool { return t.parents[node] == t.syntax })
	setsOther := func(ref reference) bool { return contains(test, ref.Pos()) && t.adviceOnSetting(ref) != "" }
	return slices.ContainsFunc(references, setsOther) || has(test, t.isFlagForOtherValue)
}

// isFlagForOtherValue reports whether a node is a string such as "Cache=false".
func (t *tree) isFlagForOtherValue(node ast.Node) bool {
	text, ok := node.(*ast.BasicLit)
	if !ok || !strings.Contains(text.Value, t.gate.Name) {
		return false
	}
	flags := strings.FieldsFunc(text.Value, func(r rune) bool { return strings.ContainsRune("\"`, ", r) })
	other := fmt.Sprintf("%s=%t", t.gate.Name, !t.gate.On)
	return slices.ContainsFunc(flags, func(flag string) bool { return flag == other || strings.HasSuffix(flag, "="+other) })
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
	return t.IsTest && gosource.NamesGates(lastName(t.holderOf(literal))+" "+types.ExprString(t.typeOf(literal)))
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
		return isSetter(parent)
	case *ast.RangeStmt:
		return has(parent.Body, isSetter)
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
	if len(literal.Elts) > 1 {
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
