package fold

import (
	"go/ast"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// reference is an expression that names the gate, with any conversion around it.
type reference struct {
	ast.Expr
	// name is the constant or the string itself.
	name   ast.Expr
	isRead bool
}

// isString reports whether a reference is a literal, which may as well be the name of something else.
func (r reference) isString() bool { return is[*ast.BasicLit](r.name) }

// references leaves out those that only look like one, because a local or a field has the same name.
func (t *tree) references() []reference {
	found, _, _ := t.gate.Finder.Find(t.Name, t.text) // it has been parsed before
	var references []reference
	for node := range ast.Preorder(t.syntax) {
		if len(found) == 0 {
			break
		}
		expr, ok := node.(ast.Expr)
		if !ok || offset(node.Pos()) != found[0].Start.Offset || offset(node.End()) != found[0].End.Offset {
			continue
		}
		mayBeOthers := t.gate.HasNamesake && is[*ast.BasicLit](expr)
		if !t.isShadowed(expr) && !mayBeOthers {
			references = append(references, reference{Expr: t.withConversions(expr), name: expr, isRead: found[0].IsRead})
		}
		found = found[1:]
	}
	return references
}

func (t *tree) isShadowed(expr ast.Expr) bool {
	if qualified, ok := expr.(*ast.SelectorExpr); ok {
		expr = qualified.X
	}
	name, ok := expr.(*ast.Ident)
	return ok && (t.isLocal(name) || t.isMember(name))
}

func isConversion(call *ast.CallExpr) bool {
	return len(call.Args) == 1 && (lastName(call.Fun) == "string" || lastName(call.Fun) == "Feature")
}

func (t *tree) withConversions(expr ast.Expr) ast.Expr {
	if call, ok := t.parents[expr].(*ast.CallExpr); ok && isConversion(call) {
		return t.withConversions(call)
	}
	return expr
}

// markReferences is the first rewrite, and the only one that knows what a gate is. It puts
// a mark in place of each read, and deletes the settings and the items of lists that can go.
func (t *tree) markReferences() []textedit.Edit {
	references := t.references()
	var reads []ast.Expr
	for _, ref := range references {
		if call := t.plainRead(ref); call != nil && !t.testsOtherValue(call, references) {
			reads = append(reads, call)
			t.askers = append(t.askers, t.textOf(call.Fun))
		}
	}
	var edits []textedit.Edit
	for _, ref := range references {
		edits = append(edits, t.dropReference(ref, reads)...)
		if t.gate.IsRemoved && !t.IsTest && !ref.isString() && t.isInMessage(ref) {
			edits = append(edits, replace(ref, strconv.Quote(t.gate.Name))...)
		}
	}
	for _, call := range reads {
		edits = append(edits, replace(call, markFor(t.gate.On))...)
	}
	edits = outermost(edits)
	for i, declaration := range t.syntax.Decls {
		if slices.ContainsFunc(edits, func(e textedit.Edit) bool { return contains(declaration, position(e.Start)) }) {
			t.active = append(t.active, i)
		}
	}
	return edits
}

// printer matches the functions that put their arguments into a message.
var printer = regexp.MustCompile(`^(?:(?:[SF]p|P)rint(?:f|ln)?|(?:Error|Info|Warn(?:ing)?|Fatal|Wrap)[fS]?)$`)

// isInMessage reports whether a reference only puts the gate's name into a sentence, where a string does as well as a
// constant that is gone. Other text, such as "Cache=true", may be for a program, and the compiler should then stop at it.
func (t *tree) isInMessage(ref reference) bool {
	call, ok := t.parents[ref.Expr].(*ast.CallExpr)
	if !ok || !printer.MatchString(lastName(call.Fun)) || len(t.packageOf(ref).Functions("String")) > 0 {
		return false
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		return is[*ast.BasicLit](arg) && strings.Contains(t.textOf(arg), " ") && !notProse.MatchString(t.textOf(arg))
	})
}

var notProse = regexp.MustCompile(`=|%T|%#`)

// packageOf returns the package that has, or had, the constant.
func (t *tree) packageOf(ref reference) gosource.Package {
	if qualified, ok := ref.name.(*ast.SelectorExpr); ok && t.importOf(qualified.X) != nil {
		return t.gate.Finder.Imported(t.Name, t.importOf(qualified.X))
	}
	return t.ownPackage()
}

// outermost leaves out each edit that starts within another.
func outermost(edits []textedit.Edit) []textedit.Edit {
	slices.SortStableFunc(edits, func(a, b textedit.Edit) int { return a.Start - b.Start })
	var kept []textedit.Edit
	for _, edit := range edits {
		if len(kept) == 0 || kept[len(kept)-1].End <= edit.Start {
			kept = append(kept, edit)
		}
	}
	return kept
}
