package gosource

import (
	"go/ast"
	"go/token"
)

// scope is where a name is looked up: a file, and perhaps one function in it.
type scope struct {
	file   *goFile
	locals map[string]definition
}

// maxHops bounds a chain of names, which broken code can close into a loop.
const maxHops = 16

// functionScope treats a function as one block. A name has a value only if it
// is given one exactly once.
func functionScope(file *goFile, function ast.Node) scope {
	in := scope{file: file, locals: map[string]definition{}}
	assign := func(target, value ast.Expr) {
		if field, ok := target.(*ast.SelectorExpr); ok {
			if name, ok := field.X.(*ast.Ident); ok && in.locals[name.Name].name != nil {
				target, value = name, nil
			}
		}
		if name, ok := target.(*ast.Ident); ok {
			if _, twice := in.locals[name.Name]; twice {
				value = nil
			}
			in.locals[name.Name] = definition{value: value, scope: in, name: name}
		}
	}
	ast.Inspect(function, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			for _, name := range node.Names {
				assign(name, nil)
			}
		case *ast.RangeStmt:
			assign(node.Key, nil)
			assign(node.Value, nil)
		case *ast.GenDecl:
			define(node, in, in.locals, map[string]definition{})
		case *ast.AssignStmt:
			for i, target := range node.Lhs {
				var value ast.Expr
				if node.Tok == token.DEFINE && len(node.Lhs) == len(node.Rhs) {
					value = node.Rhs[i]
				}
				assign(target, value)
			}
		}
		return true
	})
	return in
}

// lookup finds the constant or variable that a name or a qualified name denotes.
func (l *loader) lookup(expr ast.Expr, in scope) (definition, bool) {
	if name, ok := expr.(*ast.Ident); ok {
		if d, ok := in.locals[name.Name]; ok {
			return d, true
		}
	}
	return l.find(expr, in, func(pkg *goPackage) map[string]definition { return pkg.values })
}

func (l *loader) lookupType(expr ast.Expr, in scope) (definition, bool) {
	return l.find(expr, in, func(pkg *goPackage) map[string]definition { return pkg.types })
}

func (l *loader) find(expr ast.Expr, in scope, table func(*goPackage) map[string]definition) (definition, bool) {
	qualifier, name := splitName(expr)
	if _, isLocal := in.locals[qualifier]; name == "" || isLocal {
		return definition{}, false
	}
	if qualifier == "" {
		if d, ok := table(in.file.pkg)[name]; ok {
			return d, true
		}
		qualifier = "."
	} else if _, isVariable := in.file.pkg.values[qualifier]; isVariable {
		return definition{}, false
	}
	for _, pkg := range l.imported(in.file, qualifier) {
		if d, ok := table(pkg)[name]; ok {
			return d, true
		}
	}
	return definition{}, false
}

// splitName takes "pkg.Name" or "Name" apart. The name is empty for anything else.
func splitName(expr ast.Expr) (qualifier, name string) {
	switch expr := expr.(type) {
	case *ast.Ident:
		return "", expr.Name
	case *ast.SelectorExpr:
		if pkg, ok := expr.X.(*ast.Ident); ok {
			return pkg.Name, expr.Sel.Name
		}
	}
	return "", ""
}

func baseName(expr ast.Expr) string {
	_, name := splitName(expr)
	return name
}

// follow replaces names by their values for as long as it can, and returns
// the definitions it passed through.
func (l *loader) follow(expr ast.Expr, in scope) (ast.Expr, scope, []definition) {
	var passed []definition
	for range maxHops {
		expr = ast.Unparen(expr)
		if call, ok := expr.(*ast.CallExpr); ok && l.isConversion(call, in) {
			expr = call.Args[0]
			continue
		}
		d, ok := l.lookup(expr, in)
		if !ok || d.value == nil {
			break
		}
		expr, in, passed = d.value, d.scope, append(passed, d)
	}
	return expr, in, passed
}

func (l *loader) isConversion(call *ast.CallExpr, in scope) bool {
	if len(call.Args) != 1 {
		return false
	}
	switch name := baseName(call.Fun); {
	case name == "Feature", name == "string", name == "uint":
		return true
	case isVersionParser(name):
		return false
	}
	_, ok := l.lookupType(call.Fun, in)
	return ok
}
