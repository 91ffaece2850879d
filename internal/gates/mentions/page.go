package mentions

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/table"
	"github.com/gatelog/gatelog/internal/settings"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// ExportMarker starts the table that `gates export` keeps, which is no person's.
const ExportMarker = "<!-- BEGIN gatelog gates -->"

// Lists returns the tables of gates that people keep on a page.
func Lists(name string, page []byte, isGate func(string) bool) []*table.List {
	return listsIn(name, page, parse(page), isGate)
}

func parse(page []byte) ast.Node {
	return goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(page))
}

func listsIn(name string, page []byte, document ast.Node, isGate func(string) bool) []*table.List {
	isExported := func(l *table.List) bool {
		above := bytes.Join(bytes.SplitN(page, []byte("\n"), l.Line())[:l.Line()-1], nil)
		return bytes.LastIndex(above, []byte(ExportMarker)) > bytes.LastIndex(above, []byte("<!-- END gatelog"))
	}
	return slices.DeleteFunc(table.Find(name, page, document, isGate), isExported)
}

// readPage reports whether a page of Markdown has any mention.
func (r *reader) readPage(name string, page []byte) bool {
	hasSettings := settings.MayBeInText(page)
	isFollowed := r.namesFollowed(page)
	if !hasSettings && !isFollowed && !r.mayHaveList(page) {
		return false
	}
	document := parse(page)
	r.Lists = append(r.Lists, listsIn(name, page, document, func(name string) bool { return r.isGate[name] })...)
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		for _, line := range commentIn(page, node) {
			r.addWaivers(name, page, line.Start, line.Stop)
		}
		switch kind := node.Kind(); {
		case node.Type() != ast.TypeBlock || node.Lines().Len() == 0, isDiff(page, node):
		case hasSettings && (kind == ast.KindFencedCodeBlock || kind == ast.KindCodeBlock):
			r.scanner.Sample(name, inPlace(page, node))
		case isFollowed && (kind == ast.KindParagraph || kind == ast.KindTextBlock):
			r.addParagraph(paragraphOf(name, page, node))
		}
		return ast.WalkContinue, nil
	})
	return true
}

// commentIn returns the lines of a node that readers do not see. A waiver anywhere else is only being shown.
func commentIn(page []byte, node ast.Node) []text.Segment {
	switch node := node.(type) {
	case *ast.RawHTML:
		return node.Segments.Sliced(0, node.Segments.Len())
	case *ast.HTMLBlock:
		if node.HasClosure() {
			return slices.Concat(linesOf(node), []text.Segment{node.ClosureLine})
		}
		return linesOf(node)
	case *ast.Paragraph:
		if bytes.HasPrefix(node.Lines().Value(page), []byte("{/*")) { // in MDX
			return linesOf(node)
		}
	}
	return nil
}

func linesOf(block ast.Node) []text.Segment { return block.Lines().Sliced(0, block.Lines().Len()) }

// isDiff reports whether a block shows a change, which has the old setting too.
func isDiff(page []byte, node ast.Node) bool {
	block, isFenced := node.(*ast.FencedCodeBlock)
	return isFenced && string(block.Language(page)) == "diff"
}

// mayHaveList spares most pages from being parsed.
func (r *reader) mayHaveList(page []byte) bool {
	for line := range bytes.Lines(page) {
		if bytes.IndexByte(line, '|') < 0 {
			continue
		}
		for word := range bytes.FieldsFuncSeq(line, table.IsBetweenNames) {
			if r.isGate[string(word)] {
				return true
			}
		}
	}
	return false
}

// inPlace returns a block of code with each character on the line and in the column where the page has it.
func inPlace(page []byte, block ast.Node) []byte {
	lines := linesOf(block)
	code := bytes.Repeat([]byte("\n"), textedit.LineOf(page, lines[0].Start)-1)
	for _, line := range lines {
		code = append(append(code, bytes.Repeat([]byte(" "), columnOf(page, line.Start)-1)...), page[line.Start:line.Stop]...)
	}
	return code
}

func columnOf(page []byte, offset int) int { return offset - bytes.LastIndexByte(page[:offset], '\n') }

func paragraphOf(name string, page []byte, block ast.Node) Paragraph {
	var p Paragraph
	lines := linesOf(block)
	first := textedit.LineOf(page, lines[0].Start)
	for i, line := range lines {
		words := strings.TrimRight(string(page[line.Start:line.Stop]), " \t\r\n")
		p.Lines = append(p.Lines, decl.Line{Text: words, Span: decl.SpanIn(name, first+i, columnOf(page, line.Start), len(words))})
	}
	return p
}
