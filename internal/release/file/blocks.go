package file

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// Block is a heading, a list item with all its lines, a fenced sample, a comment, or one line of other text.
type Block struct {
	// The block is the lines of its file from Line, which counts from 1, up to and including Last.
	Line, Last int
	// Text lacks the marks of a heading or an item, the item's indent, and spaces at the ends of lines.
	Text string
	// Level is that of a heading, and else 0.
	Level  int
	IsItem bool
	// Under is the text of the nearest heading above, unless that is the release's title or this is a heading.
	Under string
	// Above is the heading that Under is a part of. Only an entry has one.
	Above string

	source []string
	// after is the text before it under the same heading, if both are prose. Its order matters, where that of entries does not.
	after string
}

// Source returns the block as its file has it, with LF line endings.
func (b Block) Source() string {
	return strings.TrimSuffix(strings.ReplaceAll(strings.Join(b.source, ""), "\r\n", "\n"), "\n") + "\n"
}

func (h heading) block() Block {
	return Block{Line: h.line + 1, Last: h.end, Text: h.text, Level: h.level}
}

var (
	bullet = lazyregexp.New(`^ ?[-*+](?:[ \t]+|\s*$)`)
	// endsItem matches a line that is no part of the item above, even with no blank line between them.
	endsItem = lazyregexp.New("^(?: ?[-*+](?:\\s|$)|[#<>|]|\\d+[.)]\\s|```|~~~)")
)

// blocks splits lines[from:to]. It leaves out blank lines and stamps.
func (d *document) blocks(from, to int) []Block {
	var blocks []Block
	under, above, after := "", "", ""
	var parents []Block
	headings := d.headings[d.headingsBefore(from):]
	for i := from; i < to; i++ {
		limit := to
		if len(headings) > 0 {
			limit = min(to, headings[0].line)
		}
		var b Block
		switch {
		case d.isBlank(i) || isStamp(d.lines[i]):
			continue
		case i == limit:
			b = headings[0].block()
			headings = headings[1:]
			parents = slices.DeleteFunc(parents, func(parent Block) bool { return parent.Level >= b.Level })
			under, above, after = b.Text, "", ""
			if len(parents) > 0 {
				above = parents[len(parents)-1].Text
			}
			parents = append(parents, b)
		case bullet.MatchString(d.lines[i]) && !rule.MatchString(d.lines[i]):
			b = d.item(i, limit)
			b.Under = under
		default:
			b = d.other(i, limit)
			b.Under = under
		}
		switch {
		case b.Level > 0, b.IsGenerated(), isTableRow(b):
		case b.isEntry():
			b.Above = above
		default:
			b.after, after = after, b.normal()
		}
		b.source = d.lines[i:b.Last]
		blocks = append(blocks, b)
		i = b.Last - 1
	}
	return blocks
}

// other returns a whole sample or comment, or else one line.
func (d *document) other(start, limit int) Block {
	lines := []string{trimEnd(d.lines[start])}
	for i := start + 1; i < limit && d.kinds[start] != inText && d.kinds[i] == d.kinds[start] && !isStamp(d.lines[i]); i++ {
		lines = append(lines, trimEnd(d.lines[i]))
	}
	return Block{Line: start + 1, Last: start + len(lines), Text: strings.Join(lines, "\n")}
}

var (
	// softWrap matches the end of a line that only wraps, with the first character of the next.
	softWrap = lazyregexp.New(`([^\n])\n *([^-*+\s])`)
	dashes   = lazyregexp.New(`-{3,}`)
)

// normal returns the text without what a formatter changes.
func (b Block) normal() string {
	if isTableRow(b) {
		return dashes.ReplaceAllString(strings.Join(strings.Fields(strings.Trim(b.Text, "| ")), " "), "---")
	}
	return unwrap(b.Text)
}

func isTableRow(b Block) bool {
	return !b.IsItem && b.Level == 0 && b.Line == b.Last && strings.Contains(b.Text, " | ")
}

// unwrap joins wrapped lines, unless there is code among them.
func unwrap(text string) string {
	if !strings.Contains(text, "\n") || strings.Contains(text, "```") || strings.Contains(text, "~~~") || strings.Contains(text, "\n    ") {
		return text
	}
	return softWrap.ReplaceAllString(text, "$1 $2")
}

func (d *document) item(start, limit int) Block {
	mark := bullet.FindString(d.lines[start])
	indent := strings.Repeat(" ", len(mark))
	lines := []string{trimEnd(d.lines[start][len(mark):])}
	last := start
	for i := start + 1; i < limit; i++ {
		line := d.lines[i]
		if d.isBlank(i) {
			continue
		}
		isIndented := strings.HasPrefix(line, "  ") || line[0] == '\t'
		if !isIndented && (last < i-1 || endsItem.MatchString(line)) {
			break
		}
		lines = append(lines, make([]string, i-last-1)...)
		lines = append(lines, trimEnd(cutIndent(line, indent)))
		last = i
	}
	return Block{Line: start + 1, Last: last + 1, Text: strings.Join(lines, "\n"), IsItem: true}
}

// cutIndent drops as much of an indent as the line has.
func cutIndent(line, indent string) string {
	for !strings.HasPrefix(line, indent) {
		indent = indent[1:]
	}
	return line[len(indent):]
}

func trimEnd(line string) string { return strings.TrimRight(line, " \t\r\n") }
