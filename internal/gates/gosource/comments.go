package gosource

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// templateEnd matches the last line of a commented-out example declaration,
// such as `MyFeature featuregate.Feature = "MyFeature"`.
var templateEnd = regexp.MustCompile(`^\w+(?: [\w.]*Feature)? = "\w+"\.?$|END TEMPLATE`)

// constantComment returns the comments above and beside a constant.
func (l *loader) constantComment(def definition) decl.Comment {
	if def.spec == nil {
		return nil
	}
	doc := def.spec.Doc
	if doc == nil && len(def.block.Specs) == 1 {
		doc = def.block.Doc
	}
	return slices.Concat(l.detachedTags(def, doc), withoutTemplate(l.lines(doc)), l.lines(def.spec.Comment))
}

// withoutTemplate drops an example declaration from the top of a comment. Projects
// put one at the start of a const block, where it may run into the first gate's comment.
func withoutTemplate(comment decl.Comment) decl.Comment {
	for i, line := range slices.Backward(comment) {
		mayEnd := strings.Contains(line.Text, ` = "`) || strings.Contains(line.Text, "END") // far cheaper than the pattern
		if mayEnd && templateEnd.MatchString(line.Text) {
			return comment[i+1:]
		}
	}
	return comment
}

// detachedTags returns a block of nothing but tags, such as "owner:", that a blank
// line has cut off from the rest of a constant's comment.
func (l *loader) detachedTags(def definition, doc *ast.CommentGroup) decl.Comment {
	start := def.spec.Pos()
	if doc != nil {
		start = doc.Pos()
	}
	groups := def.scope.file.Comments
	next := firstGroupFrom(groups, start)
	if next == 0 {
		return nil
	}
	above := groups[next-1]
	aboveSpan := l.span(above)
	below := l.position(start)
	isOneLineApart := aboveSpan.End.Line == below.Line-2
	isAligned := aboveSpan.Start.Column == below.Column
	if !isOneLineApart || !isAligned {
		return nil
	}
	// If the line between holds another declaration, the tags are about that one.
	if declaresOtherBetween(def, above.End(), start) {
		return nil
	}
	tags := l.lines(above)
	if slices.ContainsFunc(tags, func(line decl.Line) bool { return line.Text != "" && line.IsProse() }) {
		return nil
	}
	return tags
}

// declaresOtherBetween reports whether a declaration starts between two positions,
// either within def's block or at the top level of its file.
func declaresOtherBetween(def definition, from, to token.Pos) bool {
	startsBetween := func(node ast.Node) bool { return from <= node.Pos() && node.Pos() < to }
	for _, spec := range def.block.Specs {
		if startsBetween(spec) {
			return true
		}
	}
	for _, other := range def.scope.file.Decls {
		if other != def.block && startsBetween(other) {
			return true
		}
	}
	return false
}

// firstGroupFrom returns the index of the first comment group that starts at or after pos.
func firstGroupFrom(groups []*ast.CommentGroup, pos token.Pos) int {
	i, _ := slices.BinarySearchFunc(groups, pos, func(group *ast.CommentGroup, pos token.Pos) int {
		return int(group.Pos() - pos)
	})
	return i
}

// entryComment returns the comments directly above, within and after a gate's entries.
func (l *loader) entryComment(file *goFile, entry ast.Node) decl.Comment {
	entrySpan := l.span(entry)
	lastBefore := max(0, firstGroupFrom(file.Comments, entry.Pos())-1)
	var comment decl.Comment
	for _, group := range file.Comments[lastBefore:] {
		groupSpan := l.span(group)
		if groupSpan.Start.Line > entrySpan.End.Line {
			break
		}
		// A comment that starts further right trails the code on the line above.
		isAbove := groupSpan.End.Line == entrySpan.Start.Line-1 && groupSpan.Start.Column <= entrySpan.Start.Column
		if isAbove || group.Pos() > entry.Pos() {
			comment = append(comment, l.lines(group)...)
		}
	}
	for i := range comment {
		comment[i].OnEntries = true
	}
	return comment
}

// lines returns the lines of a comment group, which may be nil, without their markers.
func (l *loader) lines(group *ast.CommentGroup) decl.Comment {
	if group == nil {
		return nil
	}
	const markerLength = 2 // "//" or "/*"
	var lines decl.Comment
	for _, comment := range group.List {
		body := comment.Text[markerLength:]
		if strings.HasPrefix(comment.Text, "/*") {
			body = strings.TrimSuffix(body, "*/")
		}
		file := l.fset.File(comment.Pos())
		firstLine := l.position(comment.Pos()).Line
		start := comment.Pos() + markerLength
		for i, raw := range strings.Split(body, "\n") {
			if i > 0 {
				// The parser drops carriage returns from the text, so adding up lengths would drift.
				start = file.LineStart(min(firstLine+i, file.LineCount()))
			}
			lines = append(lines, l.trimmedLine(raw, start))
		}
	}
	return lines
}

// trimmedLine strips the spaces and leading asterisks from a comment's line that begins at start.
func (l *loader) trimmedLine(raw string, start token.Pos) decl.Line {
	text := strings.TrimLeft(raw, " \t*")
	start += token.Pos(len(raw) - len(text))
	text = strings.TrimSpace(text)
	end := start + token.Pos(len(text))
	return decl.Line{Text: text, Span: decl.Span{Start: l.position(start), End: l.position(end)}}
}
