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

// functionScope collects a function's local names, ignoring its inner blocks.
// A name has a known value only if it is given one exactly once.
func functionScope(file *goFile, function ast.Node) scope {
	in := scope{file: file, locals: map[string]definition{}}
	ast.Inspect(function, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field: // a parameter, a result or a struct field
			for _, name := range node.Names {
				in.assign(name, nil)
			}
		case *ast.RangeStmt:
			in.assign(node.Key, nil)
			in.assign(node.Value, nil)
		case *ast.GenDecl:
			defineValues(node, in, in.locals)
		case *ast.AssignStmt:
			givesValues := node.Tok == token.DEFINE && len(node.Lhs) == len(node.Rhs)
			for i, target := range node.Lhs {
				var value ast.Expr
				if givesValues {
					value = node.Rhs[i]
				}
				in.assign(target, value)
			}
		}
		return true
	})
	return in
}

// assign records an assignment within a function. A nil value is one that is known only at run time.
func (s scope) assign(target, value ast.Expr) {
	switch target := target.(type) {
	case *ast.Ident:
		if s.isLocal(target.Name) {
			value = nil // This is not its only assignment.
		}
		s.locals[target.Name] = definition{value: value, scope: s, name: target}
	case *ast.SelectorExpr:
		// After "spec.Default = on", the literal that spec started with no longer holds.
		if variable, ok := target.X.(*ast.Ident); ok && s.isLocal(variable.Name) {
			s.assign(variable, nil)
		}
	}
}

func (s scope) isLocal(name string) bool {
	_, ok := s.locals[name]
	return ok
}

// lookup finds the constant or variable that a name or a qualified name denotes.
func (l *loader) lookup(expr ast.Expr, in scope) (definition, bool) {
	if name, ok := expr.(*ast.Ident); ok && in.isLocal(name.Name) {
		return in.locals[name.Name], true
	}
	return l.lookupInPackages(expr, in, func(pkg *goPackage) map[string]definition { return pkg.values })
}

func (l *loader) lookupType(expr ast.Expr, in scope) (definition, bool) {
	return l.lookupInPackages(expr, in, func(pkg *goPackage) map[string]definition { return pkg.types })
}

// lookupInPackages finds a name in one table of the file's own package, or of a package that it imports.
func (l *loader) lookupInPackages(expr ast.Expr, in scope, table func(*goPackage) map[string]definition) (definition, bool) {
	qualifier, name := splitName(expr)
	if name == "" || in.isLocal(qualifier) {
		return definition{}, false
	}
	if _, isVariable := in.file.pkg.values[qualifier]; isVariable {
		return definition{}, false // The name is a field, and its qualifier is not a package.
	}
	if qualifier == "" {
		if def, ok := table(in.file.pkg)[name]; ok {
			return def, true
		}
		qualifier = "." // It may come from a dot import.
	}
	for _, pkg := range l.imported(in.file, qualifier) {
		if def, ok := table(pkg)[name]; ok {
			return def, true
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

// baseName returns the Name of "pkg.Name" or "Name", and "" for anything else.
func baseName(expr ast.Expr) string {
	_, name := splitName(expr)
	return name
}

// follow replaces names by their values for as long as it can. It returns the
// last expression, the scope of that expression, and the definitions on the way.
func (l *loader) follow(expr ast.Expr, in scope) (ast.Expr, scope, []definition) {
	var passed []definition
	for range maxHops {
		expr = ast.Unparen(expr)
		if call, ok := expr.(*ast.CallExpr); ok && l.isConversion(call, in) {
			expr = call.Args[0]
			continue
		}
		def, ok := l.lookup(expr, in)
		if !ok || def.value == nil {
			break
		}
		passed = append(passed, def)
		expr, in = def.value, def.scope
	}
	return expr, in, passed
}

// isConversion reports whether a call only changes a type, as featuregate.Feature("A") does.
func (l *loader) isConversion(call *ast.CallExpr, in scope) bool {
	if len(call.Args) != 1 {
		return false
	}
	switch name := baseName(call.Fun); {
	case name == "Feature", name == "string", name == "uint":
		return true
	case isVersionParser(name):
		return false // Looking it up would parse the version library for nothing.
	}
	_, ok := l.lookupType(call.Fun, in)
	return ok
}
