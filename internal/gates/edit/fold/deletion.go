package fold

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textedit"
)

var speaksOfGates = regexp.MustCompile(`(?i)feature[ -]?(?:gate|flag)|\bgate[ds]?\b|\bfeature (?:is |to be )?(?:en|dis)abled`)

// dropStatement deletes a statement with its comments.
func (t *tree) dropStatement(statement ast.Stmt) []textedit.Edit {
	if !t.isInList(statement) {
		return replace(statement, seam)
	}
	return t.dropWithComments(statement, statement.End())
}

// dropItem deletes an item of a list with its comma and its comments.
func (t *tree) dropItem(item ast.Node) []textedit.Edit {
	if comma := t.nextCode(item.End()); t.text[offset(comma)] == ',' {
		return t.dropWithComments(item, comma+1)
	}
	before := strings.TrimRight(t.between(position(0), item.Pos()), " \t\n")
	if strings.HasSuffix(before, ",") && !t.isInComment(position(len(before)-1)) {
		return replaceRange(position(len(before)-1), item.End(), seam)
	}
	return replace(item, seam)
}

// dropWithComments deletes from the start of a node up to end.
func (t *tree) dropWithComments(node ast.Node, end token.Pos) []textedit.Edit {
	if !t.startsLine(node.Pos()) || !t.endsLine(end) {
		return replaceRange(node.Pos(), end, seam)
	}
	start := t.commentAbove(node)
	end = t.lineEnd(end)
	if !t.isAboutOnly(node, t.between(start, node.Pos()), end) {
		start = node.Pos()
	}
	return replaceRange(start, end, seam)
}

// isAboutOnly reports whether the comment above a node says nothing of the code that follows it, from end on.
// One above an early return often tells what the rest of the function does.
func (t *tree) isAboutOnly(node ast.Node, comment string, end token.Pos) bool {
	nextLine := t.between(end, t.lineEnd(min(end+1, position(len(t.text)))))
	nextLine = strings.TrimSpace(nextLine)
	endsParagraph := nextLine == "" || closesBlock(nextLine) || strings.HasPrefix(nextLine, "//")
	isOnGate := speaksOfGates.MatchString(comment) || strings.Contains(comment, t.gate.Name)
	if guard, ok := node.(*ast.IfStmt); ok && t.leaves(guard.Body) && !closesBlock(nextLine) {
		return endsParagraph && isOnGate
	}
	return endsParagraph || isOnGate
}

// commentAbove returns the start of the comments directly above a node that starts a line, or else that of the node.
func (t *tree) commentAbove(node ast.Node) token.Pos {
	start := node.Pos()
	for _, comment := range slices.Backward(t.comments) {
		if comment.Pos() >= start {
			continue
		}
		gap := t.between(comment.End(), start)
		// One that is indented further ends the case before.
		isAligned := !is[*ast.CaseClause](node) || t.lead(comment.Pos()) == t.lead(start)
		if strings.Trim(gap, " \t") != "\n" || !t.startsLine(comment.Pos()) || !isAligned {
			break
		}
		start = comment.Pos()
	}
	return start
}

func (t *tree) commentsIn(from, to token.Pos) []*ast.Comment {
	return slices.DeleteFunc(slices.Clone(t.comments), func(c *ast.Comment) bool { return c.Pos() < from || to <= c.Pos() })
}

func (t *tree) isInComment(pos token.Pos) bool {
	return slices.ContainsFunc(t.comments, func(c *ast.Comment) bool { return contains(c, pos) })
}

// nextCode returns the first position from pos on that is in no space or comment.
func (t *tree) nextCode(pos token.Pos) token.Pos {
	return pos + token.Pos(len(noCode.Find(t.text[offset(pos):])))
}

var (
	noCode = regexp.MustCompile(`^(?:\s|//.*|(?s:/\*.*?\*/))*`)
	// restOfLine matches comments that end on the line where they start.
	restOfLine = regexp.MustCompile(`^(?:[ \t]|/\*(?:[^*\n]|\*[^/\n])*\*/)*(?://.*)?(?:\n|$)`)
)

func (t *tree) lead(pos token.Pos) string { return textedit.Lead(t.text, offset(pos)) }

func (t *tree) startsLine(pos token.Pos) bool {
	return strings.TrimSpace(strings.ReplaceAll(t.lead(pos), seam, "")) == ""
}

// endsLine reports whether only comments follow a position on its line.
func (t *tree) endsLine(pos token.Pos) bool { return restOfLine.Match(t.text[offset(pos):]) }

// lineEnd returns the position of the line feed.
func (t *tree) lineEnd(pos token.Pos) token.Pos {
	line, _, _ := strings.Cut(string(t.text[offset(pos):textedit.LineEnd(t.text, offset(pos))]), "\n")
	return pos + token.Pos(len(line))
}

// pastComments moves the end of a statement past the comments on the rest of its line.
func (t *tree) pastComments(end token.Pos) token.Pos {
	if t.endsLine(end) {
		return t.lineEnd(end)
	}
	return end
}
