package fold

import (
	"go/ast"
	"slices"
	"strings"
)

// Marks tell what folding put into a file from what people wrote, which no rewrite may change.
// They are valid Go, with a letter that nobody uses, and the last step takes them out.
const (
	markLetter = "ǂ"
	markTrue   = markLetter + "true"
	markFalse  = markLetter + "false"
	markBlank  = markLetter + "_"
	// seam stands where code was taken out.
	seam = "/*" + markLetter + "*/"
	// scopeSeam follows the opening brace of a block that is there only to keep names in their scope.
	scopeSeam = "/*" + markLetter + "{*/"
	// listSeam follows the opening bracket of a list that has lost the gate.
	listSeam = "/*" + markLetter + ",*/"
)

func markFor(value bool) string {
	if value {
		return markTrue
	}
	return markFalse
}

// marked returns the value of a constant that came from the gate.
func marked(node ast.Node) (value, ok bool) {
	return isNamed(node, markTrue), isNamed(node, markTrue, markFalse)
}

// constant is marked for a true or a false that people wrote too.
func constant(node ast.Node) (value, ok bool) {
	name, isName := node.(*ast.Ident)
	return isNamed(node, markTrue, "true"), isName && isNamed(node, markTrue, markFalse, "true", "false") && !homeOf(name).IsValid()
}

func isNamed(node ast.Node, names ...string) bool {
	name, ok := node.(*ast.Ident)
	return ok && slices.Contains(names, name.Name)
}

func isBlank(expr ast.Expr) bool { return isNamed(expr, "_", markBlank) }

func (t *tree) hasSeam(node ast.Node) bool {
	at, _ := slices.BinarySearch(t.seams, node.Pos())
	return at < len(t.seams) && contains(node, t.seams[at])
}

// isScope reports whether a node is a block among statements that folding made.
func (t *tree) isScope(node ast.Node) bool {
	return is[*ast.BlockStmt](node) && t.isInList(node) && strings.HasPrefix(t.textOf(node), "{"+scopeSeam)
}

// scopeOf puts statements into braces.
func scopeOf(statements string) string {
	return "{" + scopeSeam + "\n" + withoutBlankEnds(statements) + "\n}"
}

// withoutBlankEnds keeps the indentation of the first line.
func withoutBlankEnds(lines string) string {
	lead := lines[:len(lines)-len(strings.TrimLeft(lines, " \t\n"))]
	return strings.TrimRight(lines[strings.LastIndex(lead, "\n")+1:], " \t\n")
}

// unmarked returns the text with no marks. The line of a seam goes, and so do the blank lines that this leaves at either end of a block.
func (t *tree) unmarked() []byte {
	unmark := strings.NewReplacer(seam, "", scopeSeam, "", listSeam, "", markTrue, "true", markFalse, "false", markBlank, "_")
	isEmpty := func(line string) bool { return strings.TrimSpace(line) == "" }
	var kept []string
	isAfterSeam := false
	for marked := range strings.Lines(string(t.text)) {
		line := unmark.Replace(marked)
		switch {
		case isEmpty(line) && !isEmpty(marked):
			isAfterSeam = true
			continue
		case isAfterSeam && isEmpty(line) && opensBlock(kept[len(kept)-1]):
			continue
		case isAfterSeam && closesBlock(line):
			for isEmpty(kept[len(kept)-1]) {
				kept = kept[:len(kept)-1]
			}
		}
		isAfterSeam = false
		kept = append(kept, line)
	}
	return []byte(strings.Join(kept, ""))
}

func opensBlock(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && strings.ContainsAny(line[len(line)-1:], "{(:")
}

func closesBlock(line string) bool {
	line = strings.TrimSpace(line)
	return slices.ContainsFunc([]string{"}", ")", "case ", "default:"}, func(start string) bool { return strings.HasPrefix(line, start) })
}
