package fold

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/gatelog/gatelog/internal/text/textedit"
)

// foldIf keeps the branch that is taken. A block keeps its braces until unwrapBlock finds that it can do without.
func (t *tree) foldIf(node ast.Node) []textedit.Edit {
	s, ok := node.(*ast.IfStmt)
	if !ok || is[*ast.LabeledStmt](t.parents[s]) {
		return nil
	}
	isTaken := isAlways(s.Cond, true)
	if !isTaken && !isAlways(s.Cond, false) {
		return nil
	}
	if s.Init != nil {
		return replace(s, scopeOf(t.between(s.Init.Pos(), s.Cond.Pos())+"\nif "+t.between(s.Cond.Pos(), s.End())))
	}
	if _, isBare := marked(s.Cond); !isBare {
		calls := markBlank + " = " + t.textOf(withoutConstant(s.Cond))
		return replace(s, scopeOf(calls+"\nif "+markFor(isTaken)+t.between(s.Cond.End(), s.End())))
	}
	taken := s.Else
	if isTaken {
		taken = s.Body
	}
	switch taken := taken.(type) {
	case *ast.BlockStmt:
		return replace(s, scopeOf(t.between(taken.Lbrace+1, taken.Rbrace)))
	case *ast.IfStmt:
		return replaceRange(s.Pos(), taken.Pos(), seam)
	}
	if before, isElse := t.parents[s].(*ast.IfStmt); isElse {
		return replaceRange(before.Body.End(), s.End(), "")
	}
	return t.dropStatement(s)
}

// withoutConstant returns the part of a settled condition that has the effects.
func withoutConstant(condition ast.Expr) ast.Expr {
	switch expr := condition.(type) {
	case *ast.ParenExpr:
		return withoutConstant(expr.X)
	case *ast.UnaryExpr:
		return withoutConstant(expr.X)
	case *ast.BinaryExpr:
		if _, ok := marked(expr.Y); ok {
			return expr.X
		}
	}
	return condition
}

func (t *tree) foldFor(node ast.Node) []textedit.Edit {
	loop, ok := node.(*ast.ForStmt)
	if !ok {
		return nil
	}
	switch runs, isMarked := marked(loop.Cond); {
	case !isMarked:
		return nil
	case runs:
		return replace(loop.Cond, seam)
	case !t.isInList(loop):
		return nil // it has a label
	case loop.Init != nil:
		return replace(loop, scopeOf(t.textOf(loop.Init)))
	}
	return t.dropStatement(loop)
}

// foldSwitch settles one case of a switch that has no tag.
func (t *tree) foldSwitch(node ast.Node) []textedit.Edit {
	s, ok := node.(*ast.SwitchStmt)
	if !ok || s.Tag != nil {
		return nil
	}
	var clauses []*ast.CaseClause
	for _, clause := range s.Body.List {
		clauses = append(clauses, clause.(*ast.CaseClause))
	}
	if slices.ContainsFunc(clauses, fallsThrough) {
		return nil
	}
	for i, clause := range clauses {
		for n, condition := range clause.List {
			switch isTaken, isMarked := marked(condition); {
			case !isMarked:
			case !isTaken && len(clause.List) > 1:
				return t.dropItem(condition)
			case !isTaken:
				return t.dropClause(s, i)
			case !t.haveEffects(clause.List[:n]...):
				return t.makeDefault(s, i)
			}
		}
	}
	return nil
}

func fallsThrough(clause *ast.CaseClause) bool {
	return len(clause.Body) > 0 && has(clause.Body[len(clause.Body)-1], isBranch(token.FALLTHROUGH))
}

func isBranch(kind token.Token) func(ast.Node) bool {
	return func(node ast.Node) bool {
		branch, ok := node.(*ast.BranchStmt)
		return ok && branch.Tok == kind
	}
}

func (t *tree) dropClause(s *ast.SwitchStmt, i int) []textedit.Edit {
	end := s.Body.Rbrace
	if i+1 < len(s.Body.List) {
		end = t.commentAbove(s.Body.List[i+1])
	}
	return replaceRange(t.commentAbove(s.Body.List[i]), end, seam+"\n")
}

// makeDefault is for a case that is always taken when it is reached, so that neither a later one nor the old default is.
func (t *tree) makeDefault(s *ast.SwitchStmt, taken int) []textedit.Edit {
	var edits []textedit.Edit
	for i, statement := range s.Body.List {
		switch clause := statement.(*ast.CaseClause); {
		case i == taken:
			edits = append(edits, replaceRange(clause.Pos(), clause.Colon, "default"+seam)...)
		case i > taken || clause.List == nil:
			edits = append(edits, t.dropClause(s, i)...)
		}
	}
	return edits
}

// unwrapSwitch is for one that folding has left with no case, or with only the default.
func (t *tree) unwrapSwitch(node ast.Node) []textedit.Edit {
	s, ok := node.(*ast.SwitchStmt)
	if !ok || s.Tag != nil || len(s.Body.List) > 1 || !t.isInList(s) || !t.hasSeam(s.Body) {
		return nil
	}
	if s.Init != nil && (len(s.Body.List) == 0 || s.Body.List[0].(*ast.CaseClause).List == nil) {
		return replace(s, scopeOf(t.textOf(s.Init)+"\nswitch "+t.textOf(s.Body)))
	}
	if len(s.Body.List) == 0 {
		return t.dropStatement(s)
	}
	clause := s.Body.List[0].(*ast.CaseClause)
	if clause.List != nil || t.breaksOut(s) {
		return nil
	}
	comments := withoutBlankEnds(t.between(s.Body.Lbrace+1, clause.Pos()))
	return replace(s, scopeOf(comments+"\n"+withoutBlankEnds(t.between(clause.Colon+1, s.Body.Rbrace))))
}
