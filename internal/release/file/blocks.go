package file

import (
	"regexp"
	"strings"
)

// Block is a heading, a list item with all its lines, or one line of other text.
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

	source []string
}

// Source returns the block as its file has it, with LF line endings.
func (b Block) Source() string {
	return strings.TrimSuffix(strings.ReplaceAll(strings.Join(b.source, ""), "\r\n", "\n"), "\n") + "\n"
}

func (h heading) block() Block {
	return Block{Line: h.line + 1, Last: h.end, Text: h.text, Level: h.level}
}

var (
	bullet = regexp.MustCompile(`^ ?[-*+](?:[ \t]+|\s*$)`)
	// endsItem matches a line that is no part of the item above, even with no blank line between them.
	endsItem = regexp.MustCompile("^(?: ?[-*+](?:\\s|$)|[#<>|]|\\d+[.)]\\s|```|~~~)")
)

// blocks splits lines[from:to]. It leaves out blank lines and stamps.
func (d *document) blocks(from, to int) []Block {
	var blocks []Block
	under := ""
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
			under = b.Text
		case bullet.MatchString(d.lines[i]) && !rule.MatchString(d.lines[i]):
			b = d.item(i, limit)
			b.Under = under
		default:
			b = Block{Line: i + 1, Last: i + 1, Text: trimEnd(d.lines[i]), Under: under}
		}
		b.source = d.lines[i:b.Last]
		blocks = append(blocks, b)
		i = b.Last - 1
	}
	return blocks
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
