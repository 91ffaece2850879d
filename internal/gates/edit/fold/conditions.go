package fold

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textedit"
)

// simplifyCondition takes one marked constant out of an expression, or the operand that it makes dead.
func (t *tree) simplifyCondition(node ast.Node) []textedit.Edit {
	switch expr := node.(type) {
	case *ast.ParenExpr:
		if _, ok := marked(expr.X); ok {
			return t.keepOnly(expr, expr.X)
		}
	case *ast.UnaryExpr:
		if value, ok := marked(expr.X); ok && expr.Op == token.NOT {
			return replace(expr, markFor(!value))
		}
	case *ast.BinaryExpr:
		if isLogical(expr) {
			return t.simplifyLogic(expr)
		}
		return simplifyComparison(expr)
	}
	return nil
}

func isLogical(expr *ast.BinaryExpr) bool { return expr.Op == token.LAND || expr.Op == token.LOR }

// simplifyComparison needs two constants. Any other operand might be an interface, which cannot stand for a condition.
func simplifyComparison(expr *ast.BinaryExpr) []textedit.Edit {
	left, isLeftConstant := constant(expr.X)
	right, isRightConstant := constant(expr.Y)
	hasMark := isNamed(expr.X, markTrue, markFalse) || isNamed(expr.Y, markTrue, markFalse)
	if !isLeftConstant || !isRightConstant || !hasMark {
		return nil
	}
	return replace(expr, markFor((left == right) == (expr.Op == token.EQL)))
}

func (t *tree) simplifyLogic(expr *ast.BinaryExpr) []textedit.Edit {
	settling := expr.Op == token.LOR // the value that decides the whole
	switch {
	case isNamed(expr.X, markFor(!settling)):
		return t.keepOnly(expr, expr.Y)
	case isNamed(expr.Y, markFor(!settling)) && t.nextOperand(expr) != nil:
		// This way the operands on either side keep their lines and their comments.
		return replaceRange(expr.Y.Pos(), t.commentAbove(t.nextOperand(expr)), "")
	case isAlways(expr.X, settling), isNamed(expr.Y, markFor(!settling)):
		return t.keepOnly(expr, expr.X)
	case isNamed(expr.Y, markFor(settling)) && !t.hasEffects(expr.X):
		return t.keepOnly(expr, expr.Y)
	}
	return nil
}

// nextOperand returns the c of "a && b && c", given its "a && b", and otherwise nil.
func (t *tree) nextOperand(expr *ast.BinaryExpr) ast.Expr {
	if outer, ok := t.parents[expr].(*ast.BinaryExpr); ok && outer.X == expr && outer.Op == expr.Op {
		return outer.Y
	}
	return nil
}

// isAlways reports whether the gate gives a condition some value, whatever calls are made on the way.
func isAlways(expr ast.Expr, value bool) bool {
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return isAlways(expr.X, value)
	case *ast.UnaryExpr:
		return expr.Op == token.NOT && isAlways(expr.X, !value)
	case *ast.BinaryExpr:
		isSettling := isLogical(expr) && value == (expr.Op == token.LOR)
		return isSettling && (isAlways(expr.X, value) || isAlways(expr.Y, value))
	}
	return isNamed(expr, markFor(value))
}

// keepOnly puts a part of an expression instead of the whole, with no more brackets than it needs.
func (t *tree) keepOnly(whole, part ast.Expr) []textedit.Edit {
	if outer, ok := t.parents[whole].(*ast.ParenExpr); ok && !needsBrackets(part, t.parents[outer]) {
		whole = outer
	}
	if not, ok := t.parents[whole].(*ast.UnaryExpr); ok && isNegation(not) && isNegation(part) {
		whole, part = not, part.(*ast.UnaryExpr).X
	}
	if inner, ok := part.(*ast.ParenExpr); ok && !needsBrackets(inner.X, t.parents[whole]) {
		part = inner.X
	}
	return append(t.moveCommentsUp(whole, part), replace(whole, t.textOf(part))...)
}

func isNegation(expr ast.Expr) bool {
	unary, ok := expr.(*ast.UnaryExpr)
	return ok && unary.Op == token.NOT
}

func needsBrackets(expr ast.Expr, parent ast.Node) bool {
	if has(expr, is[*ast.CompositeLit]) {
		return true // in the header of an if, its brace would start the block
	}
	binary, ok := expr.(*ast.BinaryExpr)
	if !ok {
		return false
	}
	if outer, ok := parent.(*ast.BinaryExpr); ok {
		return !isLogical(outer) || isLogical(binary) && binary.Op != outer.Op
	}
	return is[*ast.UnaryExpr](parent)
}

// moveCommentsUp saves the comments between the operands of an expression that shrinks to one of them.
// They go above the statement, since one directly after "return" would end it.
func (t *tree) moveCommentsUp(whole, part ast.Expr) []textedit.Edit {
	if _, isDead := marked(part); isDead {
		return nil
	}
	var moved []string
	for _, comment := range t.commentsIn(whole.Pos(), whole.End()) {
		if !contains(part, comment.Pos()) {
			moved = append(moved, comment.Text+"\n")
		}
	}
	if moved == nil {
		return nil
	}
	line := t.above(whole, func(node ast.Node) bool {
		return t.isInList(node) || is[*ast.IfStmt](node) || is[*ast.KeyValueExpr](node) || is[*ast.File](t.parents[node])
	})
	if branch, ok := line.(*ast.IfStmt); ok && is[*ast.IfStmt](t.parents[branch]) {
		// Nothing can stand above an "else if", so they go into its block.
		return replaceRange(branch.Body.Lbrace+1, branch.Body.Lbrace+1, "\n"+strings.Join(moved, "")+seam)
	}
	return replaceRange(line.Pos(), line.Pos(), strings.Join(moved, ""))
}
