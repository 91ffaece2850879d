package learn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/fence"
	"github.com/gatelog/gatelog/internal/text/stencil"
)

// block is a heading, an item of a list or a paragraph. It is read by lines, since its bytes are what is to be learned.
type block struct {
	text string
	// gap counts the blank lines above it.
	gap int
	// bullet is how an item starts, such as "  * ".
	bullet string
	// parent is the heading that it stands under. mark stands for one in an item that starts with its kind, such as "[BUGFIX]".
	parent, mark *block

	// The rest are a heading's. frame is its line with a hole for the title.
	level          int
	title, meaning string
	frame          stencil.Stencil
	// isUsual is set if the changelog has the title more than once.
	isUsual bool
}

// labelLevel is that of a line which only looks like a heading, such as "**Fixes:**".
const labelLevel = 7

var (
	bullet   = regexp.MustCompile(`^ *[-*+] +`)
	kindMark = regexp.MustCompile(`^\[[A-Z]{3,}\] `)
	// marked, label and underlined capture what stands before a title, the title, and what follows it.
	marked = regexp.MustCompile(`^(#{1,6} +)(.*?)(:?\s*)$`)
	label  = regexp.MustCompile(`^(\*\*|__|)([^\n.*]{1,40}?)(:(?:\*\*|__)?\s*|(?:\*\*|__):?\s*)$`)

	underlined = regexp.MustCompile(`^()(.+)(\n(?:={3,}|-{3,}))$`)

	titleHole = stencil.Hole(".Title")
)

func readBlocks(body string, words vocabulary) []*block {
	var blocks []*block
	var code fence.Block
	gap := 0
	for line := range strings.SplitSeq(string(stencil.Of(merge.WithoutStamp(body))), "\n") {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		switch {
		case line == "":
			gap++
			continue
		case code.IsOpen() || blocks != nil && blocks[len(blocks)-1].goesOnWith(line, gap):
			blocks[len(blocks)-1].text += strings.Repeat("\n", gap+1) + line
		default:
			blocks = append(blocks, &block{text: line, gap: gap, bullet: bullet.FindString(line)})
		}
		gap = 0
		if fence.Parse(line).Indent == "" {
			code.Read(line) // an indented fence is part of its entry anyway
		}
	}
	var heading *block
	for i, b := range blocks {
		b.readHeading(i+1 < len(blocks) && blocks[i+1].bullet != "", words)
		for heading != nil && (b.level > 0 && b.level <= heading.level || heading.level == labelLevel && b.bullet == "") {
			heading = heading.parent
		}
		b.parent = heading
		if mark := strings.TrimSpace(kindMark.FindString(b.text[len(b.bullet):])); mark != "" && b.bullet != "" {
			b.mark = &block{title: mark, meaning: words.meaning(mark)}
		}
		if b.level > 0 {
			heading = b
		}
	}
	dropRareMarks(blocks)
	return blocks
}

func (b *block) goesOnWith(line string, gap int) bool {
	if b.bullet != "" {
		return len(line)-len(strings.TrimLeft(line, " \t")) >= b.indent() || gap == 0 && startsNothing(line)
	}
	return gap == 0 && startsNothing(line) && !marked.MatchString(b.text) && !underlined.MatchString(b.text)
}

// indent is how far the further lines of an item must be indented.
func (b *block) indent() int { return len(strings.TrimRight(b.bullet, " ")) + 1 }

func startsNothing(line string) bool {
	return !bullet.MatchString(line) && !marked.MatchString(line) && !label.MatchString(line) && !strings.HasPrefix(line, "<")
}

func (b *block) readHeading(isAboveList bool, words vocabulary) {
	match := marked.FindStringSubmatch(b.text)
	switch {
	case match != nil:
		b.level = strings.Count(match[1], "#")
	case b.bullet == "" && underlined.MatchString(b.text):
		match, b.level = underlined.FindStringSubmatch(b.text), 2
		if strings.HasSuffix(b.text, "=") {
			b.level = 1
		}
	case isAboveList && b.bullet == "" && label.MatchString(b.text):
		match, b.level = label.FindStringSubmatch(b.text), labelLevel
	default:
		return
	}
	b.title, b.meaning = match[2], words.meaning(match[2])
	b.frame = stencil.Of(match[1]) + titleHole + stencil.Of(match[3])
}

// headings returns those that a block stands under, the outermost first.
func (b *block) headings() []*block {
	var above []*block
	for h := b.parent; h != nil; h = h.parent {
		above = append(above, h)
	}
	slices.Reverse(above)
	return above
}

// under returns the outermost heading with some meaning that a block stands under, or nil.
func (b *block) under(meaning string) *block {
	for _, h := range b.headings() {
		if h.meaning == meaning {
			return h
		}
	}
	return nil
}

// section returns the heading that an entry is sorted under, or nil. One that names a topic is passed over.
func (b *block) section() *block {
	if b.mark != nil {
		return b.mark
	}
	above := b.headings()
	if at := slices.IndexFunc(above, func(h *block) bool { return h.meaning != "" && h.meaning != rest }); at >= 0 {
		return above[at]
	}
	for _, h := range slices.Backward(above) {
		if h.isUsual {
			return h
		}
	}
	return cmp.Or(b.under(rest), b.parent)
}

// textStart returns where an item goes on after its bullet and its mark.
func (b *block) textStart() int {
	if b.mark == nil {
		return len(b.bullet)
	}
	return len(b.bullet) + len(b.mark.title+" ")
}

// dropRareMarks takes a mark for a part of the text, unless most items have one.
func dropRareMarks(blocks []*block) {
	if 2*count(blocks, func(b *block) bool { return b.mark != nil }) > count(blocks, func(b *block) bool { return b.bullet != "" }) {
		return
	}
	for _, b := range blocks {
		b.mark = nil
	}
}
