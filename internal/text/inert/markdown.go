package inert

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/gatelog/gatelog/internal/text/fence"
)

var (
	// startsBlock matches a line that may end a paragraph: a blank one, "- a", "> a", "# a", "| a" or a fence.
	startsBlock = regexp.MustCompile("^\\s*(?:$|[-+*>#=|]|\\d+[.)]|```|~~~)")
	// listItem matches "- a" and "1. a".
	listItem = regexp.MustCompile(`^ {0,3}(?:[-+*]|\d+[.)])\s`)
	// deepNesting matches a line that opens twenty lists or quotations: "- > - > …".
	deepNesting = regexp.MustCompile(`^\s*(?:(?:[-+*]|\d+[.)])\s+|>\s*){20}`)
	// blockMarker matches what would act on the whole document: "# Title", "---", "[name]:" or "~~~".
	// It captures any list and quotation markers before it, then the marker itself.
	blockMarker = regexp.MustCompile(`^(\s*(?:(?:[-+*]|\d+[.)])\s+|>\s*)*)(#{1,6}(?:\s|$)|[=-]+\s*$|\[[^\]]*\]:|~~~)`)
)

// Markdown keeps a note's code, links, lists and emphasis, and turns what
// could act outside the note (HTML, images, headings, mentions) into text.
func Markdown(note string) string {
	lines := strings.Split(Printable(note), "\n")
	escaped := Log(strings.Join(escapeBlocks(lines), "\n"))
	if !hasManyOpenLinks(escaped) && !isActive(escaped) {
		return escaped
	}
	// A real parser does not agree about what is code, so the code is escaped too.
	// Only a contrived note gets here.
	everywhere := strings.NewReplacer("<", "&lt;", "![", "!&#91;", "](", "]&#40;", "]:", "]&#58;", "#", "&#35;")
	return everywhere.Replace(escaped)
}

// closedLink matches the end of a link whose address is plain.
var closedLink = regexp.MustCompile(`\]\([^\s()<>]*\)`)

// hasManyOpenLinks reports whether a note would take parsers quadratic time, as they look for the end of each link.
func hasManyOpenLinks(markdown string) bool {
	const many = 100
	links := strings.Count(markdown, "](")
	return links > many && links-len(closedLink.FindAllStringIndex(markdown, -1)) > many
}

// escapeBlocks escapes the paragraphs of a note, and leaves its code blocks alone.
func escapeBlocks(lines []string) []string {
	var out []string
	// In a note with a list, an indent may only continue an item, so it does not mark code.
	indentMarksCode := !slices.ContainsFunc(lines, listItem.MatchString)
	lastCodeLine := -1
	// Once a fence is left open, later ones are not followed. That keeps the work linear.
	followFences := true
	for i := 0; i < len(lines); {
		if indentMarksCode && isIndentedCode(lines, i, lastCodeLine) {
			out = append(out, lines[i])
			lastCodeLine = i
			i++
			continue
		}
		if followFences && opensCode(lines[i]) {
			if sample := codeSample(lines[i:]); sample != nil {
				out = append(out, sample...)
				i += len(sample)
				continue
			}
			followFences = false
		}
		paragraph := firstParagraph(lines[i:])
		out = append(out, escapeParagraph(paragraph)...)
		i += len(paragraph)
	}
	return out
}

// isIndentedCode reports whether lines[i] is indented and follows a blank line or other indented code.
func isIndentedCode(lines []string, i, lastCodeLine int) bool {
	if i == 0 || !strings.HasPrefix(lines[i], "    ") {
		return false
	}
	return strings.TrimSpace(lines[i-1]) == "" || lastCodeLine == i-1
}

// opensCode is strict, since what it takes for code is not escaped.
func opensCode(line string) bool {
	const maxIndent = 3 // Markdown allows so many spaces before a fence, and no other blank
	opening := fence.Parse(line)
	return opening.Exists() && len(opening.Indent) <= maxIndent && strings.Trim(opening.Indent, " ") == ""
}

// codeSample returns the fenced block that lines start with, or nil if it is never
// closed. The block is moved to the margin, where no list inside the note can end it early.
func codeSample(lines []string) []string {
	opening := fence.Parse(lines[0])
	sample := []string{opening.Mark + opening.Info}
	for _, line := range lines[1:] {
		bare := strings.TrimSpace(line)
		if closing := fence.Parse(bare); closing.MayClose(opening) && closing.Mark == bare {
			return append(sample, bare)
		}
		sample = append(sample, strings.TrimPrefix(line, opening.Indent))
	}
	return nil
}

// firstParagraph returns the lines up to the start of the next block. A blank line stands alone.
func firstParagraph(lines []string) []string {
	if strings.TrimSpace(lines[0]) == "" {
		return lines[:1]
	}
	end := 1
	for end < len(lines) && !startsBlock.MatchString(lines[end]) {
		end++
	}
	return lines[:end]
}

// escapeParagraph takes a whole paragraph, because a code span may wrap from line to line within one.
func escapeParagraph(paragraph []string) []string {
	lines := strings.Split(escapeInline(strings.Join(paragraph, "\n")), "\n")
	for i, line := range lines {
		if deepNesting.MatchString(line) {
			// Parsers take quadratic time over such a list. This makes it plain text.
			line = zeroWidthSpace + line
		}
		lines[i] = blockMarker.ReplaceAllString(line, `$1\$2`)
	}
	return lines
}

// isActive reports whether a real parser finds HTML, an image, a heading or a
// script link in a note. The note is parsed as the list item that it will be.
func isActive(markdown string) bool {
	if !strings.ContainsAny(markdown, "<\n") && !strings.Contains(markdown, "](") {
		return false // this spares most notes the parser
	}
	item := []byte("- " + strings.ReplaceAll(markdown, "\n", "\n  "))
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
	document := parser.Parse(text.NewReader(item))
	active := false
	_ = ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		active = active || isActiveNode(node, item)
		return ast.WalkContinue, nil
	})
	return active
}

func isActiveNode(node ast.Node, source []byte) bool {
	switch node := node.(type) {
	case *ast.RawHTML, *ast.HTMLBlock, *ast.Image, *ast.Heading:
		return true
	case *ast.Link:
		return html.IsDangerousURL(util.URLEscape(node.Destination, true))
	case *ast.AutoLink:
		return html.IsDangerousURL(node.URL(source))
	}
	return false
}
