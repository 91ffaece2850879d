package gaterules

import (
	"slices"
	"strings"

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
		if i == 0 && item.inMap && item.mayOpenMap(items[1:]) {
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

// aboutMap matches a comment such as "Please keep these sorted."
var aboutMap = lazyregexp.New(`(?i)\b(?:sort(?:ed)?|alphabetical(?:ly)?|order|below|following|these|gates|features|entries|list|(?:every|each|new) (?:feature|gate|entry))\b`)

// aboutGate matches a comment such as "Remove in 1.9."
var aboutGate = lazyregexp.New(`(?i)\d\.\d|deprecat|remov|\b(?:alpha|beta|ga|locked|instead|until|enables?|disables?|on by default|off by default|todo)\b`)

// mayOpenMap reports whether the comment over a map's first entry may be about all. Where each entry has a comment, it must sound so.
func (item listItem) mayOpenMap(others []listItem) bool {
	lacksComment := func(other listItem) bool { return len(other.above()) == 0 }
	isGeneral := func(line decl.Line) bool { return aboutMap.MatchString(line.Text) }
	return slices.ContainsFunc(others, lacksComment) || slices.ContainsFunc(item.above(), isGeneral)
}

// openingEnd returns where the comment on a whole map ends, given its first entry. That
// entry's own comment starts with the first line that names it, tells of its life, or has a tag or a waiver.
func (item listItem) openingEnd(text []byte) int {
	end := 0
	for _, line := range item.above() {
		namesGate := strings.Contains(line.Text, item.gate.Name) || strings.Contains(line.Text, item.key)
		if !line.IsProse() || namesGate || aboutGate.MatchString(line.Text) && !aboutMap.MatchString(line.Text) {
			break
		}
		end = lineEnd(text, line.End.Offset)
	}
	return end
}
