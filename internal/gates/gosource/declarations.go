package gosource

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

type reader struct {
	*loader
	set decl.Set
	// conditional holds the assignments that run only in some cases.
	conditional map[token.Position]bool
	// handled holds the entries that were read, or reported, or are not gates.
	handled []ast.Node
}

func (r *reader) readFile(file *goFile) {
	for _, decl := range file.Decls {
		in := scope{file: file}
		if _, ok := decl.(*ast.FuncDecl); ok {
			in = functionScope(file, decl)
		}
		ast.PreorderStack(decl, nil, func(node ast.Node, stack []ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncLit:
				if in.locals == nil {
					in = functionScope(file, decl)
				}
			case *ast.CompositeLit:
				r.readLiteral(node, node.Type, in, in)
			case *ast.AssignStmt:
				for i := 0; len(node.Lhs) == len(node.Rhs) && i < len(node.Lhs); i++ {
					if target, ok := node.Lhs[i].(*ast.IndexExpr); ok {
						r.conditional[r.position(node.Pos())] = slices.ContainsFunc(stack, isBranch)
						r.readAssignment(node, target, node.Rhs[i], in)
					}
				}
			}
			return true
		})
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
			r.readGate(pair, pair.Key, pair.Value, values, in, literal.Pos())
		default:
			// A map of gates inside a list or another map leaves its type out.
			if keyed {
				element = pair.Value
			}
			if inner, ok := element.(*ast.CompositeLit); ok && inner.Type == nil {
				if elementType, typeScope := r.elementType(typ, typeScope); elementType != nil {
					r.readLiteral(inner, elementType, typeScope, in)
				}
			}
		}
	}
}

func (r *reader) elementType(typ ast.Expr, in scope) (ast.Expr, scope) {
	if name, ok := typ.(*ast.Ident); ok {
		d, _ := r.lookupType(name, in)
		typ, in = d.value, d.scope
	}
	switch typ := typ.(type) {
	case *ast.MapType:
		return typ.Value, in
	case *ast.ArrayType:
		return typ.Elt, in
	}
	return nil, in
}

func (r *reader) readAssignment(statement *ast.AssignStmt, target *ast.IndexExpr, value ast.Expr, in scope) {
	values := r.variableShape(target.X, in)
	literal, literalScope, err := r.literal(value, in)
	if values == unrelated && err == nil {
		if values = r.valueShape(literal.Type, literalScope, 0); values == featureList {
			return
		}
	}
	// With a name and a state both known only at run time, this copies gates
	// that are declared elsewhere, as the libraries themselves do.
	if _, keyErr := r.text(target.Index, in); keyErr != nil && (err != nil || !r.statesAnything(literal, literalScope)) {
		return
	}
	if values == featureList {
		r.readDependencies(target.Index, value, in)
	} else if values != unrelated {
		r.readGate(statement, target.Index, value, values, in, token.NoPos)
	}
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

func (r *reader) readGate(whole ast.Node, key, value ast.Expr, values shape, in scope, list token.Pos) {
	r.handled = append(r.handled, whole)
	name, err := r.text(key, in)
	if name == "AllAlpha" || name == "AllBeta" {
		return
	}
	d := decl.Declaration{Key: r.span(key), Whole: r.span(whole), List: r.position(list), WantsVersions: values == versionedSpecs}
	_, _, constants := r.follow(key, in)
	for _, constant := range constants {
		c := decl.Constant{Name: constant.name.Name, Span: r.span(constant.name)}
		if constant.spec != nil {
			c.Whole, c.Block = r.span(constant.spec), r.position(constant.decl.Pos())
		}
		d.Constants = append(d.Constants, c)
		d.Comment = append(d.Comment, r.constantComment(constant)...)
	}
	d.Comment = append(d.Comment, r.entryComment(in.file, whole)...)
	if err != nil {
		r.problem(baseName(key), key, d.Comment, "a gate's name cannot be read: %v; use a string constant, or vendor the package that defines it", err)
		return
	}
	if d.Specs, d.Entries, err = r.entries(value, in, values); err != nil {
		r.problem(name, key, d.Comment, "%s cannot be read: %v; write its entries as literals with named fields", name, err)
		return
	}
	d.Name, d.File, d.Line = name, in.file.path, d.Key.Start.Line
	d.Comment.Describe(&d.Gate)
	r.set.Declarations = append(r.set.Declarations, d)
}

func (r *reader) readDependencies(key, value ast.Expr, in scope) {
	name, keyErr := r.text(key, in)
	list, listScope, err := r.literal(value, in)
	if keyErr == nil && (baseName(value) == "nil" || err == nil && len(list.Elts) == 0) {
		r.set.Dependencies = append(r.set.Dependencies, decl.Dependency{Gate: name, Foreign: r.isForeign(key, in), Span: r.span(key)})
		return
	}
	if err := cmp.Or(keyErr, err); err != nil {
		r.problem(cmp.Or(name, baseName(key)), key, nil, "the dependencies of %s cannot be read: %v; list them as constants", types.ExprString(key), err)
		return
	}
	for _, item := range list.Elts {
		if needs, err := r.text(item, listScope); err != nil {
			r.problem(baseName(item), item, nil, "a dependency of %s cannot be read: %v; use a string constant", name, err)
		} else {
			foreign := r.isForeign(key, in) || r.isForeign(item, listScope)
			r.set.Dependencies = append(r.set.Dependencies, decl.Dependency{Gate: name, Needs: needs, Foreign: foreign, Key: r.span(key), Span: r.span(item)})
		}
	}
}

func (r *reader) isForeign(name ast.Expr, in scope) bool {
	_, owner, _ := r.follow(name, in)
	return owner.file.pkg != in.file.pkg && IsVendored(owner.file.path)
}

func (r *reader) problem(gate string, at ast.Node, comment decl.Comment, format string, args ...any) {
	r.set.Problems = append(r.set.Problems, decl.Problem{Gate: gate, Span: r.span(at), Comment: comment, Message: fmt.Sprintf(format, args...)})
}
