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
)

var (
	fenceLine   = regexp.MustCompile("^( {0,3})(`{3,}|~{3,})([^`]*)$")
	startsBlock = regexp.MustCompile("^\\s*(?:$|[-+*>#=|]|\\d+[.)]|```|~~~)")
	listItem    = regexp.MustCompile(`^ {0,3}(?:[-+*]|\d+[.)])\s`)
	deepNesting = regexp.MustCompile(`^\s*(?:(?:[-+*]|\d+[.)])\s+|>\s*){20}`)
	// Headings, rules and link definitions would act on the whole document.
	blockMarker = regexp.MustCompile(`^(\s*(?:(?:[-+*]|\d+[.)])\s+|>\s*)*)(#{1,6}(?:\s|$)|[=-]+\s*$|\[[^\]]*\]:|~~~)`)
	// The first four alternatives are kept as they are; the rest are escaped.
	inlineToken = regexp.MustCompile(`\\[[:punct:]]` +
		`|<https?://[^\s<>` + "`" + `]+>|https?://[^\s<>()\[\]\\` + "`" + `]+` +
		`|\(#\d+, @[\w-]+(?:\[bot\])?\)|\[@[\w-]+\]\(https?://[^\s<>()` + "`" + `]*` +
		"|`+" + `|<|!\[|\]\(\s*(?i:javascript|vbscript|data):|\B@[A-Za-z0-9][\w/-]*`)
)

// Markdown keeps a note's code, links, lists and emphasis, and turns what
// could act outside the note (HTML, images, headings, mentions) into text.
func Markdown(text string) string {
	lines := strings.Split(Printable(text), "\n")
	var out []string
	indented, unclosed := -1, false
	hasList := slices.ContainsFunc(lines, listItem.MatchString)
	for i := 0; i < len(lines); {
		// Outside a list, an indented line after a blank one, or after another such line, is code.
		if isIndented := strings.HasPrefix(lines[i], "    "); isIndented && !hasList && i > 0 && (strings.TrimSpace(lines[i-1]) == "" || indented == i-1) {
			out, indented, i = append(out, lines[i]), i, i+1
			continue
		}
		// After one fence that never closes, none is looked at, which keeps the work linear.
		if !unclosed && fenceLine.MatchString(lines[i]) {
			sample := codeSample(lines[i:])
			if unclosed = sample == nil; !unclosed {
				out, i = append(out, sample...), i+len(sample)
				continue
			}
		}
		// A code span may wrap, but only within its paragraph.
		end := i + 1
		for end < len(lines) && strings.TrimSpace(lines[i]) != "" && !startsBlock.MatchString(lines[end]) {
			end++
		}
		for line := range strings.SplitSeq(inline(strings.Join(lines[i:end], "\n")), "\n") {
			if deepNesting.MatchString(line) {
				line = "&#8203;" + line // no longer a list, which parsers take quadratic time over
			}
			out = append(out, blockMarker.ReplaceAllString(line, `$1\$2`))
		}
		i = end
	}
	escaped := Log(strings.Join(out, "\n"))
	if isActive(escaped) {
		// What looked like code is not, to a parser. Only a contrived note gets here.
		return strings.NewReplacer("<", "&lt;", "![", "!&#91;", "](", "]&#40;", "]:", "]&#58;", "#", "&#35;").Replace(escaped)
	}
	return escaped
}

// isActive has a real parser look for HTML, images, headings and script links in a list item.
func isActive(markdown string) bool {
	if !strings.Contains(markdown, "<") && !strings.Contains(markdown, "](") && !strings.Contains(markdown, "\n") {
		return false
	}
	item := []byte("- " + strings.ReplaceAll(markdown, "\n", "\n  "))
	active := false
	_ = ast.Walk(goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(item)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.RawHTML, *ast.HTMLBlock, *ast.Image, *ast.Heading:
			active = true
		case *ast.Link:
			active = active || html.IsDangerousURL(util.URLEscape(node.Destination, true))
		case *ast.AutoLink:
			active = active || html.IsDangerousURL(node.URL(item))
		}
		return ast.WalkContinue, nil
	})
	return active
}

// codeSample returns the closed, fenced block that lines start with. It is
// moved to the margin, where no list inside the note can end it early.
func codeSample(lines []string) []string {
	opener := fenceLine.FindStringSubmatch(lines[0])
	sample := []string{opener[2] + opener[3]}
	for _, line := range lines[1:] {
		if bare := strings.TrimSpace(line); strings.HasPrefix(bare, opener[2]) && strings.Trim(bare, opener[2][:1]) == "" {
			return append(sample, bare)
		}
		sample = append(sample, strings.TrimPrefix(line, opener[1]))
	}
	return nil
}

func inline(line string) string {
	var out strings.Builder
	for {
		at := inlineToken.FindStringIndex(line)
		if at == nil {
			return out.String() + line
		}
		out.WriteString(line[:at[0]])
		token, rest := line[at[0]:at[1]], line[at[1]:]
		switch {
		case token[0] == '`':
			if end := closingTicks(rest, len(token)); end >= 0 {
				token, rest = token+rest[:end], rest[end:]
			} else {
				token = strings.Repeat("\\`", len(token))
			}
		case token == "<":
			token = "&lt;"
		case token == "![":
			token = `\![`
		case token[0] == ']':
			token = `]\` + token[1:]
		case token[0] == '@' && (strings.HasSuffix(out.String(), "`") || strings.HasSuffix(out.String(), `\`) || strings.HasPrefix(rest, "`")):
			token = "@&#8203;" + token[1:] // a code span here would merge with its neighbour
		case token[0] == '@':
			token = "`" + token + "`"
		}
		out.WriteString(token)
		line = rest
	}
}

var ticks = regexp.MustCompile("`+")

// closingTicks returns the end of the first run of exactly n backticks, or -1.
func closingTicks(text string, n int) int {
	for offset := 0; ; {
		run := ticks.FindStringIndex(text[offset:])
		if run == nil {
			return -1
		}
		if offset += run[1]; run[1]-run[0] == n {
			return offset
		}
	}
}

func longestTicks(text string) int {
	longest := 0
	for _, run := range ticks.FindAllString(text, -1) {
		longest = max(longest, len(run))
	}
	return longest
}

// Code returns text as a Markdown code span.
func Code(text string) string {
	text = Line(text)
	n := longestTicks(text)
	if n > 0 {
		text = " " + text + " "
	}
	return strings.Repeat("`", n+1) + text + strings.Repeat("`", n+1)
}

// CodeBlock returns text as a fenced Markdown block that it cannot close.
func CodeBlock(language, text string) string {
	fence := strings.Repeat("`", max(3, longestTicks(text)+1))
	return fence + language + "\n" + Log(strings.TrimRight(text, "\n")) + "\n" + fence
}

// Cell returns text as one cell of a Markdown table.
func Cell(text string) string {
	return strings.ReplaceAll(Markdown(Line(text)), "|", `\|`)
}

// Link returns a Markdown link, or the label alone if url is no web address.
func Link(label, url string) string {
	if !StartsWithURL(url) {
		return label
	}
	escape := strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "|", "%7C", "`", "%60", `\`, "%5C", `"`, "%22")
	return "[" + label + "](" + escape.Replace(Line(url)) + ")"
}

// StartsWithURL reports whether text starts with a web address, the only kind that is made a link.
func StartsWithURL(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}
