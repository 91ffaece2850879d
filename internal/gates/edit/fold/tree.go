package fold

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"github.com/gatelog/gatelog/internal/text/textedit"
)

// tree is a file between two rewrites.
type tree struct {
	*job
	text    []byte
	syntax  *ast.File
	parents map[ast.Node]ast.Node
	// uses holds every mention of each name that the file declares, by where it is declared.
	uses map[token.Pos][]*ast.Ident
	// comments leaves out the marks, and seams has where those are.
	comments []*ast.Comment
	seams    []token.Pos
}

func (j *job) parse(text []byte) (*tree, error) {
	syntax, err := parser.ParseFile(token.NewFileSet(), j.Name, text, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	t := &tree{job: j, text: text, syntax: syntax, parents: map[ast.Node]ast.Node{}, uses: map[token.Pos][]*ast.Ident{}}
	ast.PreorderStack(syntax, nil, func(node ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 {
			t.parents[node] = stack[len(stack)-1]
		}
		if name, ok := node.(*ast.Ident); ok && homeOf(name).IsValid() && !t.isMember(name) {
			t.rebindInTypeSwitch(name)
			t.uses[homeOf(name)] = append(t.uses[homeOf(name)], name)
		}
		return true
	})
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if slices.Contains([]string{seam, scopeSeam, listSeam}, comment.Text) {
				t.seams = append(t.seams, comment.Pos())
			} else {
				t.comments = append(t.comments, comment)
			}
		}
	}
	return t, nil
}

// offset relies on each file having a FileSet of its own, whose positions start at 1.
func offset(pos token.Pos) int { return int(pos) - 1 }

func position(offset int) token.Pos { return token.Pos(offset + 1) }

func (t *tree) between(from, to token.Pos) string { return string(t.text[offset(from):offset(to)]) }

func (t *tree) textOf(node ast.Node) string { return t.between(node.Pos(), node.End()) }

func contains(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }

func replaceRange(from, to token.Pos, text string) []textedit.Edit {
	return []textedit.Edit{{Start: offset(from), End: offset(to), Text: text}}
}

func replace(node ast.Node, text string) []textedit.Edit {
	return replaceRange(node.Pos(), node.End(), text)
}

// is reports whether a node is of some type.
func is[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}

// has reports whether a node, or one within it, passes a test.
func has(root ast.Node, test func(ast.Node) bool) bool {
	for node := range ast.Preorder(root) {
		if test(node) {
			return true
		}
	}
	return false
}

// above returns the nearest node around another that passes a test, or nil.
func (t *tree) above(node ast.Node, test func(ast.Node) bool) ast.Node {
	for node = t.parents[node]; node != nil; node = t.parents[node] {
		if test(node) {
			return node
		}
	}
	return nil
}

func isFunction(node ast.Node) bool { return is[*ast.FuncDecl](node) || is[*ast.FuncLit](node) }

// statementsOf returns those of a block or a case, and nil for any other node.
func statementsOf(node ast.Node) []ast.Stmt {
	switch node := node.(type) {
	case *ast.BlockStmt:
		return node.List
	case *ast.CaseClause:
		return node.Body
	case *ast.CommClause:
		return node.Body
	}
	return nil
}

// isInList reports whether a node is one of the statements of a block or a case, and so can give way to any number of others.
func (t *tree) isInList(node ast.Node) bool {
	list := statementsOf(t.parents[node])
	return len(list) > 0 && list[0].Pos() <= node.Pos()
}

// lastName returns the b of "b", "a.b" and "a.b[T]", and "" for any other expression.
func lastName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.IndexExpr:
		return lastName(expr.X)
	}
	return ""
}
