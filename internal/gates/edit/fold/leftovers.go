package fold

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// Leftover is a line that a person has to look at.
type Leftover struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Message says what is there, then what to do.
	Message string `json:"message"`
	// BreaksBuild is set if a package or its tests do not compile until then.
	BreaksBuild bool `json:"breaksBuild"`
}

func (t *tree) leftAt(node ast.Node, message string) Leftover {
	return Leftover{File: t.Name, Line: textedit.LineOf(t.text, offset(node.Pos())), Message: message}
}

// Remaining lists what a folded file still has of a gate: reads, settings of the other value, and uses of a constant that is gone.
func Remaining(file File, gate Gate) []Leftover { return listReferences(file, gate, (*tree).adviceOn) }

// OtherSettings lists where a file gives a gate, or may give it, another value than its lasting one.
func OtherSettings(file File, gate Gate) []Leftover {
	return listReferences(file, gate, (*tree).adviceOnSetting)
}

func listReferences(file File, gate Gate, advise func(*tree, reference) string) []Leftover {
	t, err := (&job{File: file, gate: gate}).parse(file.Text)
	if err != nil {
		return nil // the compiler names it
	}
	var left []Leftover
	for _, ref := range t.references() {
		leftover := t.leftAt(ref, advise(t, ref))
		leftover.BreaksBuild = gate.IsRemoved && !t.isDefined(ref)
		if leftover.BreaksBuild && leftover.Message == "" {
			leftover.Message = fmt.Sprintf("this needs the constant of %s, which is gone; rewrite it or delete it", gate.Name)
		}
		if leftover.Message != "" {
			left = append(left, leftover)
		}
	}
	for node := range ast.Preorder(t.syntax) {
		if t.isFlagForOtherValue(node) {
			left = append(left, t.leftAt(node, t.adviceOnOtherValue()))
		}
	}
	return left
}

func (t *tree) isDefined(ref reference) bool {
	switch name := ref.name.(type) {
	case *ast.SelectorExpr:
		return t.packageOf(ref).Lookup(name.Sel.Name) != nil
	case *ast.Ident:
		return t.declarationOf(name) != nil || t.dotImportOf(name.Name) != nil
	}
	return true
}

func (t *tree) adviceOn(ref reference) string {
	switch {
	case ast.IsGenerated(t.syntax) && (ref.isRead || t.gate.IsRemoved && !ref.isString()):
		return fmt.Sprintf("this generated file names %s; change its source, and generate it again", t.gate.Name)
	case ref.isRead && t.plainRead(ref) != nil:
		return fmt.Sprintf("this reads %s in a test that may turn it %s; fold it by hand, or delete the test", t.gate.Name, english.OnOff(!t.gate.On))
	case ref.isRead:
		return fmt.Sprintf("this may do more than read %s, which is always %s; fold it by hand", t.gate.Name, english.OnOff(t.gate.On))
	}
	return t.adviceOnSetting(ref)
}

// adviceOnSetting returns "" unless the code gives the gate a value that may be the other one.
func (t *tree) adviceOnSetting(ref reference) string {
	value := t.valueGiven(ref)
	switch on, isConstant := constant(value); {
	case value == nil, isConstant && on == t.gate.On:
		return ""
	case isConstant:
		return t.adviceOnOtherValue()
	}
	return fmt.Sprintf("this may turn %s %s, which is no longer possible; delete it, and the cases that do", t.gate.Name, english.OnOff(!t.gate.On))
}

func (t *tree) adviceOnOtherValue() string {
	return fmt.Sprintf("this turns %s %s, which is no longer possible; delete it, and what tests that", t.gate.Name, english.OnOff(!t.gate.On))
}

// leftMarks lists where folding could go no further. The lines are those of the final file.
func (t *tree) leftMarks(final *tree) []Leftover {
	var left []Leftover
	landmarks := final.landmarks()
	for i, node := range t.landmarks() {
		if message := t.adviceOnMark(node); message != "" {
			left = append(left, final.leftAt(landmarks[i], message))
		}
	}
	return left
}

// landmarks are the nodes that a mark can be in. Taking out the marks and formatting neither adds nor removes one.
func (t *tree) landmarks() []ast.Node {
	return slices.DeleteFunc(slices.Collect(ast.Preorder(t.syntax)), func(node ast.Node) bool {
		switch node.(type) {
		case *ast.BlockStmt, *ast.AssignStmt, *ast.CompositeLit, *ast.CallExpr:
			return false
		}
		return !isNamed(node, "true", "false", "_", markTrue, markFalse, markBlank)
	})
}

func (t *tree) hasLostGate(list ast.Node) bool {
	opening := list.Pos()
	switch list := list.(type) {
	case *ast.CompositeLit:
		opening = list.Lbrace
	case *ast.CallExpr:
		opening = list.Lparen
	}
	return bytes.HasPrefix(t.text[offset(opening+1):], []byte(listSeam))
}

func (t *tree) adviceOnMark(node ast.Node) string {
	switch value, isMarked := marked(node); {
	case isMarked:
		return fmt.Sprintf("this %t was a read of %s; simplify what depends on it", value, t.gate.Name)
	case isNamed(node, markBlank) && is[*ast.ImportSpec](t.parents[node]):
		return "this import stays for what the package may do when it is loaded; delete it if nothing needs that"
	case isNamed(node, markBlank):
		return "this value is no longer needed; delete the code that makes it, if that has no other effect"
	case t.hasLostGate(node):
		return fmt.Sprintf("%s is taken out of this list; make sure that nothing relied on its position there", t.gate.Name)
	case t.overwritesAtOnce(node):
		return "this now always replaces the value that is given just above; keep one of the two"
	case t.isEmptied(node) && t.IsTest && is[*ast.IfStmt](t.parents[node]):
		return fmt.Sprintf("this branch is empty now; delete it, and any cases that skip it to have %s %s", t.gate.Name, english.OnOff(!t.gate.On))
	case t.isEmptied(node):
		return "this block is empty now; delete it if nothing needs it"
	case t.isScope(node):
		return "these braces keep a name apart from another that is spelt the same; merge or rename the two"
	}
	return ""
}

// overwritesAtOnce reports whether a statement has come to stand directly below one that gave the same variable a value.
func (t *tree) overwritesAtOnce(node ast.Node) bool {
	assignment, ok := node.(*ast.AssignStmt)
	if !ok || assignment.Tok != token.ASSIGN || !t.isInList(node) {
		return false
	}
	list := statementsOf(t.parents[node])
	at := slices.Index(list, ast.Stmt(assignment))
	if at == 0 || !strings.Contains(t.between(list[at-1].End(), node.Pos()), seam) {
		return false
	}
	name := lastName(assignment.Lhs[0])
	isVariable := func(node ast.Node) bool { return isNamed(node, name) }
	earlier, _ := sidesOf(list[at-1])
	return isVariable(assignment.Lhs[0]) && len(earlier) == 1 && isVariable(earlier[0]) && !has(assignment.Rhs[0], isVariable)
}

func countNames(files ...*ast.File) map[string]int {
	counts := map[string]int{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if name, ok := node.(*ast.Ident); ok && !token.IsExported(name.Name) {
				counts[name.Name]++
			}
		}
	}
	return counts
}

func (t *tree) namesDroppedIn(final *tree) []string {
	before, after := countNames(t.syntax), countNames(final.syntax)
	maps.DeleteFunc(before, func(name string, count int) bool { return count <= after[name] })
	return slices.Sorted(maps.Keys(before))
}

// Unused lists the declarations in a folded file's package that only its dropped code needed. The finder must be one for the folded tree.
func Unused(finder *gosource.Finder, file string, dropped []string) []Leftover {
	own := finder.PackageOf(file)
	counts := countNames(own.Files...)
	var left []Leftover
	for _, name := range dropped {
		declaration := own.Lookup(name)
		if methods := own.Functions(name); len(methods) == 1 {
			declaration = methods[0]
		}
		if declaration != nil && counts[name] == 1 {
			at := finder.Position(declaration)
			left = append(left, Leftover{File: at.Filename, Line: at.Line, Message: fmt.Sprintf("no code but tests uses %s any more; delete it", name)})
		}
	}
	return left
}
