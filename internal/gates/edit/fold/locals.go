package fold

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/gatelog/gatelog/internal/text/textedit"
)

// followLocal puts the answer in place of a local that only ever holds it. The local is then unused, and goes.
func (t *tree) followLocal(node ast.Node) []textedit.Edit {
	value, isMarked := marked(node)
	if !isMarked {
		return nil
	}
	names, values := sidesOf(t.parents[node])
	at := slices.Index(values, node.(ast.Expr))
	if at < 0 || len(names) != len(values) || !t.isNewVariable(names[at]) {
		return nil
	}
	if spec, ok := t.parents[node].(*ast.ValueSpec); ok && spec.Type != nil && !t.isBuiltIn(spec.Type, "bool") {
		return nil
	}
	var edits []textedit.Edit
	for _, use := range t.uses[names[at].Pos()] {
		if use == names[at] {
			continue
		}
		if t.isAssigned(use) || t.isAddressed(use) || !t.takesConstant(use) {
			return nil
		}
		edits = append(edits, replace(use, markFor(value))...)
	}
	return edits
}

// sidesOf returns both sides of an assignment or a declaration, and nothing for any other node.
func sidesOf(node ast.Node) (names, values []ast.Expr) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Lhs, node.Rhs
	case *ast.ValueSpec:
		for _, name := range node.Names {
			names = append(names, name)
		}
		return names, node.Values
	}
	return nil, nil
}

// isNewVariable reports whether a node is where a statement declares a variable.
func (t *tree) isNewVariable(node ast.Node) bool {
	name, ok := node.(*ast.Ident)
	return ok && isDeclaration(name) && name.Obj.Kind == ast.Var && t.isLocal(name) && !is[*ast.Field](t.parents[name])
}

func (t *tree) withBrackets(expr ast.Expr) ast.Expr {
	if outer, ok := t.parents[expr].(*ast.ParenExpr); ok {
		return t.withBrackets(outer)
	}
	return expr
}

// isAssigned reports whether a variable is only given a value here. To the compiler that is no use of it.
func (t *tree) isAssigned(name *ast.Ident) bool {
	target := t.withBrackets(name)
	switch parent := t.parents[target].(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, target) && (parent.Tok == token.ASSIGN || parent.Tok == token.DEFINE)
	case *ast.RangeStmt:
		return parent.X != target
	}
	return isDeclaration(name)
}

func (t *tree) isAddressed(name *ast.Ident) bool {
	unary, ok := t.parents[t.withBrackets(name)].(*ast.UnaryExpr)
	return ok && unary.Op == token.AND
}

// blankUnusedLocal renames a variable that nothing reads any more. dropBlanks then deletes what it can.
func (t *tree) blankUnusedLocal(node ast.Node) []textedit.Edit {
	if !t.isNewVariable(node) {
		return nil
	}
	uses := t.uses[node.Pos()]
	if slices.ContainsFunc(uses, func(use *ast.Ident) bool { return !t.isAssigned(use) }) {
		return nil
	}
	var edits []textedit.Edit
	for _, use := range uses {
		edits = append(edits, replace(t.withBrackets(use), markBlank)...)
	}
	return edits
}

// dropBlanks shortens a statement that gives a value to a variable which has gone.
func (t *tree) dropBlanks(node ast.Node) []textedit.Edit {
	if loop, ok := node.(*ast.RangeStmt); ok {
		return dropBlanksOfRange(loop)
	}
	names, values := sidesOf(node)
	if !slices.ContainsFunc(names, func(name ast.Expr) bool { return isNamed(name, markBlank) }) {
		return nil
	}
	areAllBlank := !slices.ContainsFunc(names, func(name ast.Expr) bool { return !isBlank(name) })
	switch {
	case areAllBlank && t.needsNoVariable(node):
		return replaceRange(node.Pos(), values[0].Pos(), "")
	case areAllBlank && !t.haveEffects(values...):
		return t.dropDeclaration(node)
	}
	isNew := func(name ast.Expr) bool { return t.isNewVariable(name) }
	if assignment, ok := node.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE && !slices.ContainsFunc(names, isNew) {
		return replaceRange(assignment.TokPos, assignment.TokPos+1, "") // ":=" needs a new variable
	}
	for i, name := range names {
		switch {
		case len(names) == 1 || !isNamed(name, markBlank):
		case len(values) == 0:
			return t.dropItem(name)
		case len(values) == len(names) && !t.hasEffects(values[i]):
			return slices.Concat(t.dropItem(name), t.dropItem(values[i]))
		}
	}
	return nil
}

// needsNoVariable reports whether an assignment is the header of a type switch, or of a case that receives.
func (t *tree) needsNoVariable(assignment ast.Node) bool {
	switch parent := t.parents[assignment].(type) {
	case *ast.TypeSwitchStmt:
		return parent.Assign == assignment
	case *ast.CommClause:
		return parent.Comm == assignment
	}
	return false
}

func (t *tree) dropDeclaration(node ast.Node) []textedit.Edit {
	if statement, ok := node.(ast.Stmt); ok {
		return t.dropStatement(statement)
	}
	if group := t.parents[node].(*ast.GenDecl); len(group.Specs) == 1 {
		return t.dropStatement(t.parents[group].(ast.Stmt))
	}
	return t.dropWithComments(node, node.End())
}

func dropBlanksOfRange(loop *ast.RangeStmt) []textedit.Edit {
	switch {
	case !isNamed(loop.Key, markBlank) && !isNamed(loop.Value, markBlank):
		return nil
	case isBlank(loop.Key) && (loop.Value == nil || isBlank(loop.Value)):
		return replaceRange(loop.Key.Pos(), loop.Range, "")
	case isBlank(loop.Key):
		return replace(loop.Key, "_")
	}
	return replaceRange(loop.Key.End(), loop.Value.End(), "")
}
