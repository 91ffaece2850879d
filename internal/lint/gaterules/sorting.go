package gaterules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// sorting swaps whole lines, so that whatever stands between the items stays in place.
func sorting(text []byte, items []listItem) []lint.Edit {
	type block struct{ key, text string }
	var edits []lint.Edit
	var blocks []block
	previousEnd := 0
	for i, item := range items {
		start, end, alone := ownLines(text, item.whole)
		if !alone {
			return nil
		}
		if i == 0 && item.inMap {
			previousEnd = item.openingEnd(text)
		}
		start = item.commentStart(text, previousEnd, start)
		edits = append(edits, lint.Edit{Start: start, End: end})
		blocks = append(blocks, block{key: item.key, text: strings.TrimSuffix(string(text[start:end]), "\n") + "\n"})
		previousEnd = end
	}
	slices.SortStableFunc(blocks, func(a, b block) int { return strings.Compare(a.key, b.key) })
	for i := range edits {
		edits[i].Text = blocks[i].text
	}
	return edits
}

// commentStart moves start up over the item's own comment, but not above floor.
func (item listItem) commentStart(text []byte, floor, start int) int {
	for _, line := range item.gate.Comment {
		isAbove := line.Start.Filename == item.whole.Start.Filename && floor <= line.Start.Offset && line.Start.Offset < start
		if isAbove && line.OnEntries == item.inMap {
			start = lineStart(text, line.Start.Offset)
		}
	}
	return start
}

// above returns the lines of comment over an entry of a map.
func (item listItem) above() decl.Comment {
	return slices.DeleteFunc(slices.Clone(item.gate.Comment), func(line decl.Line) bool {
		return !line.OnEntries || line.Start.Filename != item.whole.Start.Filename || line.Start.Offset > item.whole.Start.Offset
	})
}

// aboutMap matches a comment such as "Please keep these sorted." or "Add yours here."
var aboutMap = lazyregexp.New(`(?i)\balphabetic|\b(?:keep|please|should|must)\b.*\b(?:sort(?:ed)?|order(?:ed)?)\b|^sorted\b|\badd\b.*\b(?:here|below)\b` +
	`|\b(?:these|following|every|each|new|all|inherited|alpha|beta|ga|deprecated) (?:feature[- ]?gates?|features|gates?|entr(?:y|ies))\b|\bevery feature\b`)

// openingEnd returns where the comment on a whole map ends, given its first entry. It takes the
// sentences up to the last that speaks of the map. Any other comment is that entry's own.
func (item listItem) openingEnd(text []byte) int {
	end := 0
	isOpen := false
	for _, line := range item.above() {
		if !line.IsProse() || strings.Contains(line.Text, item.gate.Name) || strings.Contains(line.Text, item.key) {
			break
		}
		goesOn := isOpen && line.Text != "" && !unicode.IsUpper(rune(line.Text[0]))
		if goesOn || aboutMap.MatchString(line.Text) {
			end = lineEnd(text, line.End.Offset)
			isOpen = !strings.HasSuffix(line.Text, ".")
		}
	}
	return end
}
