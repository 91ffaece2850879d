package merge

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
)

// parser splits Markdown into a tree of blocks.
type parser struct {
	markdown goldmark.Markdown
	lines    []Line
	source   []byte
	// ends holds the offset after each line.
	ends []int
	// nested makes blocks of the items in an item, for a template that lists its entries so.
	nested bool
	blocks []*Block
}

// parse returns a root, which stands for the release's title.
func parse(lines []Line, nested bool) *Block {
	for len(lines) > 0 && isBlank(lines[len(lines)-1].Text) {
		lines = lines[:len(lines)-1] // or a fence that is left open would take them in
	}
	p := parser{lines: lines, nested: nested}
	p.markdown = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	for _, line := range lines {
		p.source = append(p.source, line.Text...)
		p.ends = append(p.ends, len(p.source))
	}
	root := &Block{}
	parent := root
	for _, node := range childrenOf(p.markdown.Parser().Parse(text.NewReader(p.source))) {
		level := p.levelOf(node)
		for level > 0 && parent.Level >= level {
			parent = parent.Parent
		}
		if b := p.add(node, parent); b != nil && level > 0 {
			b.Level, b.shape = level, heading
			parent = b
		}
	}
	p.fillIn()
	return root
}

func childrenOf(node ast.Node) []ast.Node {
	var children []ast.Node
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		children = append(children, child)
	}
	return children
}

var label = regexp.MustCompile(`^<p>(?:<strong>[^<\n]*</strong>:?|[^<\n]*:)</p>\n$`)

func (p *parser) levelOf(node ast.Node) int {
	if h, ok := node.(*ast.Heading); ok {
		return h.Level
	}
	if node.Kind() == ast.KindParagraph && label.MatchString(p.html(node)) {
		return labelLevel
	}
	return 0
}

// add returns the block that a node makes, unless it makes several.
func (p *parser) add(node ast.Node, parent *Block) *Block {
	switch node.Kind().String() {
	case "List":
		for _, child := range childrenOf(node) {
			p.add(child, parent)
		}
		return nil
	case "Table":
		rows := childrenOf(node)
		head := p.add(rows[0], parent)
		for _, row := range rows[1:] {
			p.add(row, head)
		}
		return nil
	}
	b := &Block{Line: sort.SearchInts(p.ends, node.Pos()+1) + 1, shape: shapeOf(node)}
	parent.insert(len(parent.Children), b)
	p.blocks = append(p.blocks, b)
	if list := node.LastChild(); p.nested && b.shape == item && node.ChildCount() > 1 && list.Kind() == ast.KindList {
		node.RemoveChild(node, list)
		p.add(list, b)
	}
	said := p.normal(node)
	b.sum, b.topic = sumOf(said), sumOf(digits.ReplaceAllString(said, ""))
	return b
}

func (p *parser) html(node ast.Node) string {
	var out strings.Builder
	_ = p.markdown.Renderer().Render(&out, p.source, node) // a strings.Builder cannot fail
	return out.String()
}

var (
	// layout matches what a formatter, or a block's neighbours, may change in the HTML. It matches code only to leave it alone.
	layout = regexp.MustCompile(`(?s)<pre>.*?</pre>|(?:\s|</?p>|<br>\n|</?li>|</?tbody>)+`)
	digits = regexp.MustCompile(`\d+`)
	// number captures the number of a pull request, or else the start of a commit's hash.
	number     = regexp.MustCompile(pullPattern + `|\b([0-9a-f]{7})[0-9a-f]{0,33}\b`)
	pullNumber = regexp.MustCompile(pullPattern)
)

const pullPattern = `(?:[^&]#|/pull/|\bGH-|\bPR )(\d+)`

// normal returns what a node says, however it was written. Stamps store its checksum, so it must never change.
func (p *parser) normal(node ast.Node) string {
	if link, ok := node.(*ast.LinkReferenceDefinition); ok {
		return string(slices.Concat(link.Label, link.Destination, link.Title))
	}
	return layout.ReplaceAllStringFunc(p.html(node), func(match string) string {
		switch {
		case strings.HasPrefix(match, "<pre>"):
			return match
		case strings.Contains(match, "<li>"):
			return "<li>"
		case strings.Contains(match, "</p>\n<p>"):
			return "<p>"
		}
		return " "
	})
}

// fillIn gives each block the lines up to the next, so that every line is in one.
func (p *parser) fillIn() {
	end := len(p.lines)
	var next *Block
	for i, b := range slices.Backward(p.blocks) {
		start := min(b.Line-1, end)
		if i == 0 {
			start = max(0, slices.IndexFunc(p.lines, func(line Line) bool { return !isBlank(line.Text) }))
			b.gap = Fresh{Lines: p.lines[:start]}.Body()
		}
		last := end
		for last > start && isBlank(p.lines[last-1].Text) {
			last--
		}
		b.Text = Fresh{Lines: p.lines[start:last]}.Body()
		b.printsPull = pullNumber.MatchString(" " + b.Text)
		for _, line := range p.lines[start:last] {
			b.add(line.Origin)
		}
		b.numbers = numbersIn(b.Text)
		if next != nil {
			next.gap = Fresh{Lines: p.lines[last:end]}.Body()
			b.next, next.previous = next, b
		}
		next, end = b, start
	}
}

func isBlank(text string) bool { return strings.Trim(text, " \t\r\n") == "" }

func numbersIn(text string) []checksum {
	var numbers []checksum
	for _, match := range number.FindAllStringSubmatch(" "+text, -1) {
		numbers = append(numbers, sumOf("#"+match[1]+match[2]))
	}
	return numbers
}

// listsEntriesInItems reports whether a template puts its entries below list items of its own.
func listsEntriesInItems(fresh *Block) bool {
	return slices.ContainsFunc(fresh.Below(), func(b *Block) bool {
		return b.Parent.shape == item && len(b.subjects) > 0 && len(b.Parent.subjects) == 0
	})
}
