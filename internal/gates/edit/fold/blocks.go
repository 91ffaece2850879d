package fold

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/internal/text/textedit"
)

// dropUnreachable deletes what follows a statement that folding has made the last to run.
func (t *tree) dropUnreachable(node ast.Node) []textedit.Edit {
	list := statementsOf(node)
	for i := 0; i < len(list)-1; i++ {
		// The cases of a switch are in a block too, but do not follow one another.
		if is[*ast.CaseClause](list[i]) || is[*ast.CommClause](list[i]) || !t.hasSeam(list[i]) || !t.leaves(list[i]) || t.hasGoto(node) {
			continue
		}
		end := t.pastComments(list[len(list)-1].End())
		if block, ok := node.(*ast.BlockStmt); ok {
			end = block.Rbrace
		}
		return replaceRange(t.pastComments(list[i].End()), end, "\n"+seam+"\n")
	}
	return nil
}

// leaves reports whether the statement after this one cannot be reached from it.
func (t *tree) leaves(statement ast.Stmt) bool {
	switch s := statement.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.ExprStmt:
		call, ok := s.X.(*ast.CallExpr)
		return ok && t.isBuiltIn(call.Fun, "panic")
	case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
		list := statementsOf(s)
		return len(list) > 0 && t.leaves(list[len(list)-1])
	case *ast.LabeledStmt:
		return t.leaves(s.Stmt)
	case *ast.IfStmt:
		return t.leaves(s.Body) && t.leaves(s.Else)
	case *ast.ForStmt:
		return s.Cond == nil && !t.breaksOut(s)
	case *ast.SwitchStmt:
		return hasDefault(s.Body) && t.allCasesLeave(s, s.Body)
	case *ast.TypeSwitchStmt:
		return hasDefault(s.Body) && t.allCasesLeave(s, s.Body)
	case *ast.SelectStmt:
		return t.allCasesLeave(s, s.Body)
	}
	return false
}

func hasDefault(cases *ast.BlockStmt) bool {
	return slices.ContainsFunc(cases.List, func(clause ast.Stmt) bool { return clause.(*ast.CaseClause).List == nil })
}

func (t *tree) allCasesLeave(statement ast.Stmt, cases *ast.BlockStmt) bool {
	goesOn := func(clause ast.Stmt) bool { return !t.leaves(clause) }
	return !slices.ContainsFunc(cases.List, goesOn) && !t.breaksOut(statement)
}

// breaksOut reports whether a loop, a switch or a select has a break of its own.
func (t *tree) breaksOut(statement ast.Stmt) bool {
	return has(statement, func(node ast.Node) bool {
		if !isBranch(token.BREAK)(node) {
			return false
		}
		if label := node.(*ast.BranchStmt).Label; label != nil {
			return homeOf(label) == t.parents[statement].Pos()
		}
		return t.above(node, takesBreak) == statement
	})
}

func takesBreak(node ast.Node) bool {
	switch node.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return true
	}
	return false
}

// hasGoto reports whether the function around a node has one. It may reach code that seems dead, and may not jump over a declaration.
func (t *tree) hasGoto(node ast.Node) bool {
	return has(t.above(node, isFunction), isBranch(token.GOTO))
}

func (t *tree) dropUnusedLabel(node ast.Node) []textedit.Edit {
	labeled, ok := node.(*ast.LabeledStmt)
	if !ok || len(t.uses[labeled.Label.Pos()]) != 1 {
		return nil
	}
	return replaceRange(labeled.Pos(), labeled.Colon+1, seam)
}

// isEmptied reports whether a node is a block from which folding took every statement.
func (t *tree) isEmptied(node ast.Node) bool {
	block, ok := node.(*ast.BlockStmt)
	return ok && t.hasSeam(block) && !slices.ContainsFunc(block.List, func(s ast.Stmt) bool { return !is[*ast.EmptyStmt](s) })
}

// testHook matches the functions of Ginkgo that only prepare or clean up.
var testHook = regexp.MustCompile(`^(?:Just)?(?:Before|After)(?:Each|All)$`)

// dropEmptied deletes a branch or a test's hook that has nothing left to do.
func (t *tree) dropEmptied(block ast.Node) []textedit.Edit {
	if !t.isEmptied(block) || len(t.commentsIn(block.Pos(), block.End())) > 0 {
		return nil
	}
	switch parent := t.parents[block].(type) {
	case *ast.IfStmt:
		if parent.Else == block {
			return replaceRange(parent.Body.End(), block.End(), "")
		}
		// In a test it stays, and is listed: the cases that skipped it may be tests of the other value.
		if parent.Else == nil && !t.IsTest && !t.hasEffects(parent.Cond) && !isAlways(parent.Cond, false) {
			return replace(parent.Cond, markFalse) // foldIf does the rest
		}
	case *ast.FuncLit:
		hook, ok := t.parents[parent].(*ast.CallExpr)
		if statement, isStatement := t.parents[hook].(*ast.ExprStmt); ok && isStatement && t.IsTest && testHook.MatchString(lastName(hook.Fun)) {
			return t.dropStatement(statement)
		}
	}
	return nil
}
