package fold

import (
	"go/ast"
	"go/types"
	"path"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/gosource"
)

// plainRead returns the call around a reference, if a constant can stand for it.
func (t *tree) plainRead(ref reference) *ast.CallExpr {
	if !ref.isRead {
		return nil
	}
	parent := t.parents[ref.Expr]
	if is[*ast.SelectorExpr](parent) {
		parent = t.parents[parent] // the gate itself is asked
	}
	call, ok := parent.(*ast.CallExpr)
	if !ok || !t.onlyAsks(call) || !t.takesConstant(call) {
		return nil
	}
	return call
}

// onlyAsks reports whether a call gives the state of a gate, and does nothing else. A helper
// may look at more than the gate, so it counts only if it can be seen to pass the question on.
func (t *tree) onlyAsks(call *ast.CallExpr) bool {
	if len(call.Args) > 1 || t.hasEffects(call.Fun) {
		return false
	}
	helpers, isLibrary := t.callees(call)
	if len(helpers) == 0 {
		return isAsker(call.Fun) && t.isOfGates(call)
	}
	return !slices.ContainsFunc(helpers, func(helper *ast.FuncDecl) bool {
		// The library itself looks the gate up, where a helper asks the library.
		looksUp := isLibrary && isAsker(call.Fun) && !has(helper, callsAsker)
		return !looksUp && !passesOn(helper)
	})
}

func callsAsker(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && isAsker(call.Fun)
}

// isOfGates reports whether a call that cannot be looked into is, by the name or the type of its receiver, that of a set of gates.
func (t *tree) isOfGates(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		name, isName := call.Fun.(*ast.Ident)
		return isName && !t.isLocal(name)
	}
	receiver := t.textOf(method.X)
	if name, isName := method.X.(*ast.Ident); isName {
		if param, isParam := t.declarationOf(name).(*ast.Field); isParam {
			receiver += types.ExprString(param.Type)
		}
	}
	isGateItself := len(call.Args) == 0
	return isGateItself || gosource.NamesGates(receiver) || lastName(method.X) == "fg" || t.gate.Finder.IsHome(path.Dir(t.Name))
}

func isAsker(function ast.Expr) bool { return gosource.IsAsker(lastName(function)) }

// callees returns the functions in the tree that a call may be of, and whether their package is where the gate
// or its library is. With no types, a method may be any of that name in the file's own package.
func (t *tree) callees(call *ast.CallExpr) (functions []*ast.FuncDecl, isLibrary bool) {
	home, isMethod := t.ownPackage(), false
	switch function := call.Fun.(type) {
	case *ast.Ident:
		if t.isLocal(function) {
			return nil, false
		}
	case *ast.SelectorExpr:
		spec := t.importOf(function.X)
		isMethod = spec == nil
		if !isMethod {
			home = t.gate.Finder.Imported(t.Name, spec)
		}
	}
	for _, function := range home.Functions(lastName(call.Fun)) {
		if isMethod == (function.Recv != nil) && (function.Type.Params.NumFields() == len(call.Args) || isVariadic(function)) {
			functions = append(functions, function)
		}
	}
	return functions, t.gate.Finder.IsHome(home.Dir) || gosource.IsVendored(home.Dir)
}

func isVariadic(function *ast.FuncDecl) bool {
	params := function.Type.Params.List
	return len(params) > 0 && is[*ast.Ellipsis](params[len(params)-1].Type)
}

// passesOn reports whether a function is no more than "return gates.Enabled(gate)".
func passesOn(function *ast.FuncDecl) bool {
	params := function.Type.Params.List
	if function.Body == nil || len(function.Body.List) != 1 || len(params) != 1 || len(params[0].Names) != 1 {
		return false
	}
	returned, ok := function.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(returned.Results) != 1 {
		return false
	}
	call, ok := returned.Results[0].(*ast.CallExpr)
	if !ok || !isAsker(call.Fun) || len(call.Args) != 1 || has(call.Fun, is[*ast.CallExpr]) {
		return false
	}
	gate := call.Args[0]
	if conversion, ok := gate.(*ast.CallExpr); ok && isConversion(conversion) {
		gate = conversion.Args[0]
	}
	return isNamed(gate, params[0].Names[0].Name)
}

// takesConstant reports whether the code around an expression would compile with true or false in its place.
func (t *tree) takesConstant(expr ast.Expr) bool {
	switch parent := t.parents[expr].(type) {
	case *ast.ParenExpr, *ast.UnaryExpr, *ast.BinaryExpr:
		return t.takesConstant(parent.(ast.Expr))
	case *ast.KeyValueExpr:
		return parent.Key != expr // another key may be the same constant
	case *ast.AssignStmt:
		return len(parent.Lhs) == len(parent.Rhs)
	case *ast.ValueSpec:
		return len(parent.Names) == len(parent.Values)
	case *ast.ReturnStmt:
		return signatureOf(t.above(parent, isFunction)).Results.NumFields() == len(parent.Results)
	case *ast.ExprStmt, *ast.DeferStmt, *ast.GoStmt:
		return false
	}
	return true
}

func signatureOf(function ast.Node) *ast.FuncType {
	if literal, ok := function.(*ast.FuncLit); ok {
		return literal.Type
	}
	return function.(*ast.FuncDecl).Type
}
