package fold

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/gatelog/gatelog/internal/text/textedit"
)

// unwrapBlock takes the braces from a branch that is always taken, if every name still means what it did.
func (t *tree) unwrapBlock(node ast.Node) []textedit.Edit {
	if !t.isScope(node) {
		return nil
	}
	block := node.(*ast.BlockStmt)
	declared := t.declaredIn(block)
	declaresAny := len(declared) > 0 || has(block, is[*ast.DeclStmt]) // "var _" counts too
	if declaresAny && t.hasGoto(block) || t.clash(block, declared) {
		return nil
	}
	statements := withoutBlankEnds(t.between(block.Lbrace+1+token.Pos(len(scopeSeam)), block.Rbrace))
	if statements == "" {
		return replace(block, seam)
	}
	return replace(block, seam+"\n"+statements+"\n"+seam)
}

func isDeclaration(name *ast.Ident) bool { return homeOf(name) == name.Pos() && !isBlank(name) }

// declaredIn returns the names whose scope is a block.
func (t *tree) declaredIn(block *ast.BlockStmt) []string {
	var names []string
	for node := range ast.Preorder(block) {
		if name, ok := node.(*ast.Ident); ok && isDeclaration(name) && t.above(name, opensScope) == block {
			names = append(names, name.Name)
		}
	}
	return names
}

func opensScope(node ast.Node) bool {
	switch node.(type) {
	case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause, *ast.IfStmt:
		return true
	}
	return isFunction(node) || takesBreak(node)
}

// clash reports whether some names of a block would, without its braces, be declared twice or hide others that are still needed.
func (t *tree) clash(block *ast.BlockStmt, names []string) bool {
	list := t.parents[block]
	function := t.above(block, isFunction)
	scopes := []ast.Node{list}
	if t.parents[list] == function || t.hasBareReturn(list, block.End()) {
		scopes = append(scopes, function) // a bare return needs the results that the function names
	}
	if variable := t.switchedOn(list); variable != nil && slices.Contains(names, variable.Name) {
		return true
	}
	return has(function, func(node ast.Node) bool {
		name, ok := node.(*ast.Ident)
		if !ok || !slices.Contains(names, name.Name) || contains(block, name.Pos()) || t.isMember(name) {
			return false
		}
		if isDeclaration(name) {
			return slices.Contains(scopes, t.above(name, opensScope))
		}
		follows := contains(list, name.Pos()) && name.Pos() > block.Pos()
		isDeclaredSince := t.isLocal(name) && homeOf(name) > block.Pos()
		return follows && !isDeclaredSince
	})
}

func (t *tree) hasBareReturn(list ast.Node, after token.Pos) bool {
	return has(list, func(node ast.Node) bool {
		returned, ok := node.(*ast.ReturnStmt)
		return ok && len(returned.Results) == 0 && returned.Pos() >= after
	})
}
