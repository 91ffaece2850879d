package gosource

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// templateEnd matches the last line of a commented-out example declaration.
var templateEnd = regexp.MustCompile(`^\w+(?: [\w.]*Feature)? = "\w+"\.?$|END TEMPLATE`)

func (l *loader) constantComment(d definition) decl.Comment {
	if d.spec == nil {
		return nil
	}
	doc := d.spec.Doc
	if doc == nil && len(d.decl.Specs) == 1 {
		doc = d.decl.Doc
	}
	comment := l.lines(doc)
	for i, line := range slices.Backward(comment) {
		if templateEnd.MatchString(line.Text) {
			comment = comment[i+1:]
			break
		}
	}
	return slices.Concat(l.detachedTags(d, doc), comment, l.lines(d.spec.Comment))
}

// detachedTags returns a block of nothing but tags that a blank line has cut
// off from the rest of the comment.
func (l *loader) detachedTags(d definition, doc *ast.CommentGroup) decl.Comment {
	start := d.spec.Pos()
	if doc != nil {
		start = doc.Pos()
	}
	groups := d.scope.file.Comments
	i := firstGroupFrom(groups, start) - 1
	if i < 0 || l.position(groups[i].End()).Line != l.position(start).Line-2 || l.position(groups[i].Pos()).Column != l.position(start).Column {
		return nil
	}
	// The line between must be blank, and not the constant that those tags are about.
	between := func(pos token.Pos) bool { return groups[i].End() <= pos && pos < start }
	if slices.ContainsFunc(d.decl.Specs, func(s ast.Spec) bool { return between(s.Pos()) }) ||
		slices.ContainsFunc(d.scope.file.Decls, func(other ast.Decl) bool { return other != d.decl && between(other.Pos()) }) {
		return nil
	}
	tags := l.lines(groups[i])
	if slices.ContainsFunc(tags, func(line decl.Line) bool { return line.Text != "" && line.IsProse() }) {
		return nil
	}
	return tags
}

func firstGroupFrom(groups []*ast.CommentGroup, pos token.Pos) int {
	i, _ := slices.BinarySearchFunc(groups, pos, func(group *ast.CommentGroup, pos token.Pos) int { return int(group.Pos() - pos) })
	return i
}

// entryComment returns the comments directly above, within and after a gate's entries.
func (l *loader) entryComment(file *goFile, entry ast.Node) decl.Comment {
	span := l.span(entry)
	var comment decl.Comment
	for _, group := range file.Comments[max(0, firstGroupFrom(file.Comments, entry.Pos())-1):] {
		at := l.span(group)
		if at.Start.Line > span.End.Line {
			break
		}
		if above := at.End.Line == span.Start.Line-1 && at.Start.Column <= span.Start.Column; above || group.Pos() > entry.Pos() {
			comment = append(comment, l.lines(group)...)
		}
	}
	for i := range comment {
		comment[i].OnEntries = true
	}
	return comment
}

func (l *loader) lines(group *ast.CommentGroup) decl.Comment {
	if group == nil {
		return nil
	}
	var lines decl.Comment
	for _, comment := range group.List {
		body, file := comment.Text[2:], l.fset.File(comment.Pos())
		if comment.Text[1] == '*' {
			body = strings.TrimSuffix(body, "*/")
		}
		// The parser drops carriage returns, so each line is found by its number.
		start, first := comment.Pos()+2, l.position(comment.Pos()).Line
		for i, raw := range strings.Split(body, "\n") {
			if i > 0 {
				start = file.LineStart(min(first+i, file.LineCount()))
			}
			text := strings.TrimLeft(raw, " \t*")
			from := start + token.Pos(len(raw)-len(text))
			text = strings.TrimSpace(text)
			lines = append(lines, decl.Line{Text: text, Span: decl.Span{Start: l.position(from), End: l.position(from + token.Pos(len(text)))}})
		}
	}
	return lines
}
