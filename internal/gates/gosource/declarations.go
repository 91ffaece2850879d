package gosource

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
)

// reader collects the declarations in the files that it is given.
type reader struct {
	*loader
	set decl.Set
	// conditional tells, by its start, whether an assignment is inside an if or a case.
	conditional map[token.Position]bool
	// handled holds every gate that was met, whether or not it could be read.
	handled []ast.Node
}

// writtenGate is one "key: value" in a map of gates, or one "gates[key] = value".
type writtenGate struct {
	whole      ast.Node
	key, value ast.Expr
	// values is the shape of the map's values.
	values shape
	// list is the start of the map literal, and token.NoPos for an assignment.
	list token.Pos
}

func (r *reader) readFile(file *goFile) {
	for _, topLevel := range file.Decls {
		in := scope{file: file}
		ast.PreorderStack(topLevel, nil, func(node ast.Node, stack []ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl, *ast.FuncLit:
				// One scope serves all the functions within a top-level declaration.
				if in.locals == nil {
					in = functionScope(file, topLevel)
				}
			case *ast.CompositeLit:
				r.readLiteral(node, node.Type, in, in)
			case *ast.AssignStmt:
				r.readAssignments(node, stack, in)
			}
			return true
		})
	}
}

// readAssignments reads each "m[key] = value" of a statement. The stack holds the nodes around it.
func (r *reader) readAssignments(statement *ast.AssignStmt, stack []ast.Node, in scope) {
	if len(statement.Lhs) != len(statement.Rhs) {
		return
	}
	for i, left := range statement.Lhs {
		if target, ok := left.(*ast.IndexExpr); ok {
			r.conditional[r.position(statement.Pos())] = slices.ContainsFunc(stack, isBranch)
			r.readAssignment(statement, target, statement.Rhs[i], in)
		}
	}
}

func isBranch(node ast.Node) bool {
	switch node.(type) {
	case *ast.IfStmt, *ast.CaseClause:
		return true
	}
	return false
}

// readLiteral reads a literal of type typ, which is written in typeScope.
func (r *reader) readLiteral(literal *ast.CompositeLit, typ ast.Expr, typeScope, in scope) {
	values := r.mapShape(typ, typeScope)
	for _, element := range literal.Elts {
		pair, keyed := element.(*ast.KeyValueExpr)
		switch {
		case keyed && values == featureList:
			r.readDependencies(pair.Key, pair.Value, in)
		case keyed && values != unrelated:
			r.readGate(writtenGate{whole: pair, key: pair.Key, value: pair.Value, values: values, list: literal.Pos()}, in)
		case keyed:
			r.readElement(pair.Value, typ, typeScope, in)
		default:
			r.readElement(element, typ, typeScope, in)
		}
	}
}

// readElement reads an element of a list or a map, if it is a literal that leaves
// its type out. A map of gates can be nested in that way.
func (r *reader) readElement(element, containerType ast.Expr, typeScope, in scope) {
	literal, ok := element.(*ast.CompositeLit)
	if !ok || literal.Type != nil {
		return
	}
	if typ, elementScope := r.elementType(containerType, typeScope); typ != nil {
		r.readLiteral(literal, typ, elementScope, in)
	}
}

// elementType returns the type of the values of a list or a map, and nil for any other type.
func (r *reader) elementType(typ ast.Expr, in scope) (ast.Expr, scope) {
	if name, ok := typ.(*ast.Ident); ok {
		def, _ := r.lookupType(name, in)
		typ, in = def.value, def.scope
	}
	switch typ := typ.(type) {
	case *ast.MapType:
		return typ.Value, in
	case *ast.ArrayType:
		return typ.Elt, in
	}
	return nil, in
}

// readAssignment reads "m[key] = value", if m is a map of gates or of their dependencies.
func (r *reader) readAssignment(statement *ast.AssignStmt, target *ast.IndexExpr, value ast.Expr, in scope) {
	values := r.variableShape(target.X, in)
	literal, literalScope, err := r.literal(value, in)
	isLiteral := err == nil
	if values == unrelated && isLiteral {
		// The map's type may be unknown, so go by the value's. A spec shows that
		// this is a gate, but a list of features could be for anything.
		values = r.valueShape(literal.Type, literalScope, 0)
		if values == featureList {
			return
		}
	}
	// If neither the name nor the state is constant, the statement only copies
	// gates that are declared elsewhere, as the libraries themselves do.
	_, keyErr := r.text(target.Index, in)
	declares := keyErr == nil || (isLiteral && r.statesAnything(literal, literalScope))
	if !declares || values == unrelated {
		return
	}
	if values == featureList {
		r.readDependencies(target.Index, value, in)
		return
	}
	r.readGate(writtenGate{whole: statement, key: target.Index, value: value, values: values}, in)
}

// statesAnything reports whether a literal gives a constant default or stage.
func (r *reader) statesAnything(literal *ast.CompositeLit, in scope) bool {
	for node := range ast.Preorder(literal) {
		field, ok := node.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		if _, err := r.boolean(field.Value, in); err == nil && baseName(field.Key) == "Default" {
			return true
		}
		if _, err := r.stage(field.Value, in); err == nil && baseName(field.Key) == "PreRelease" {
			return true
		}
	}
	return false
}

// readGate adds a declaration to the set, or else a problem that says why it cannot be read.
func (r *reader) readGate(gate writtenGate, in scope) {
	r.handled = append(r.handled, gate.whole)
	name, isUpstream, nameErr := r.gateName(gate.key, in)
	if decl.IsBlanket(name) {
		return
	}
	constants, comment := r.constantsOf(gate.key, in)
	comment = append(comment, r.entryComment(in.file, gate.whole)...)
	if nameErr != nil {
		r.problem(baseName(gate.key), gate.key, comment, unreadableName(nameErr))
		return
	}
	specs, entries, err := r.entries(gate.value, in, gate.values)
	wantsVersions := gate.values == versionedSpecs
	if errors.Is(err, errVersion) {
		r.problem(name, gate.key, comment, fmt.Sprintf("%s is read with its last entry only, since %v; write the version as a literal", name, err))
		wantsVersions = false
	} else if err != nil {
		r.problem(name, gate.key, comment,
			fmt.Sprintf("%s cannot be read: %v; write its entries as literals with named fields", name, err))
		return
	}
	key := r.span(gate.key)
	d := decl.Declaration{
		Gate:          featuregates.Gate{Name: name, Specs: specs, File: in.file.path, Line: key.Start.Line},
		Key:           key,
		Whole:         r.span(gate.whole),
		List:          r.position(gate.list),
		Entries:       entries,
		WantsVersions: wantsVersions,
		Relisted:      isUpstream,
		HasMessage:    gate.values == wrappedSpec && hasMessage(gate.value),
		Constants:     constants,
		Comment:       comment,
	}
	r.memo.describe(&d.Gate, comment)
	r.set.Declarations = append(r.set.Declarations, d)
}

// gateName evaluates a key. For a constant such as genericfeatures.Foo, from a package of Kubernetes that
// is not vendored, the name is taken to be "Foo" if the built-in registry has such a gate.
func (l *loader) gateName(key ast.Expr, in scope) (name string, isUpstream bool, err error) {
	name, err = l.text(key, in)
	if err == nil {
		return name, false, nil
	}
	value, in, _ := l.follow(key, in)
	qualifier, identifier := splitName(value)
	isOfKubernetes := func(spec *ast.ImportSpec) bool {
		return isImportedAs(spec, qualifier) && strings.HasPrefix(ImportPath(spec), "k8s.io/")
	}
	if slices.ContainsFunc(in.file.Imports, isOfKubernetes) && l.isUpstream(identifier) {
		return identifier, true, nil
	}
	return "", false, err
}

func unreadableName(cause error) string {
	return fmt.Sprintf("a gate's name cannot be read: %v; use a string constant, or vendor the package that defines it", cause)
}

// hasMessage reports whether the literal of a gate has a field such as DeprecationMessage.
func hasMessage(value ast.Expr) bool {
	literal, ok := value.(*ast.CompositeLit)
	return ok && slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		field, keyed := element.(*ast.KeyValueExpr)
		return keyed && strings.HasSuffix(baseName(field.Key), "Message")
	})
}

// constantsOf returns the constants that lead from a key to the gate's name, and their comments.
func (r *reader) constantsOf(key ast.Expr, in scope) ([]decl.Constant, decl.Comment) {
	var constants []decl.Constant
	var comment decl.Comment
	_, _, definitions := r.follow(key, in)
	for _, def := range definitions {
		constant := decl.Constant{Name: def.name.Name, Span: r.span(def.name)}
		if def.spec != nil {
			constant.Whole = r.span(def.spec)
			constant.Block = r.position(def.block.Pos())
		}
		constants = append(constants, constant)
		comment = append(comment, r.constantComment(def)...)
	}
	return constants, comment
}

func (r *reader) problem(gate string, at ast.Node, comment decl.Comment, message string) {
	r.set.Problems = append(r.set.Problems, decl.Problem{Gate: gate, Span: r.span(at), Comment: comment, Message: message})
}
