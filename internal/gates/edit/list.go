package edit

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// Item is a gate in a map or a registry, or its constant in a block.
type Item struct {
	Gate decl.Declaration
	// Key is the name as it is written there, and Name is where.
	Key   string
	Name  decl.Span
	whole decl.Span
	// inMap is set in a Go map, whose comments are those beside the entries.
	inMap bool
}

// List is the items of one map, registry or block, in the order of the file.
type List []Item

// Lists returns each list by where it starts.
func Lists(declarations []decl.Declaration, texts Texts) map[token.Position]List {
	lists := map[token.Position]List{}
	for _, d := range declarations {
		if d.List.IsValid() {
			lists[d.List] = append(lists[d.List], entriesItem(d, texts))
		}
		if len(d.Constants) > 0 && !d.Relisted && d.Constants[0].Block.IsValid() {
			lists[d.Constants[0].Block] = append(lists[d.Constants[0].Block], constantItem(d, d.Constants[0]))
		}
	}
	for start, items := range lists {
		slices.SortStableFunc(items, inOrderOfFile)
		// Two maps may share a constant.
		lists[start] = slices.CompactFunc(items, func(a, b Item) bool { return a.whole == b.whole })
	}
	return lists
}

func inOrderOfFile(a, b Item) int { return a.whole.Start.Offset - b.whole.Start.Offset }

func entriesItem(d decl.Declaration, texts Texts) Item {
	item := Item{Gate: d, Key: d.Name, Name: d.Key, whole: d.Whole, inMap: d.IsInGo()}
	if item.inMap {
		item.Key = texts.At(d.Key)
	}
	return item
}

func constantItem(d decl.Declaration, constant decl.Constant) Item {
	return Item{Gate: d, Key: constant.Name, Name: constant.Span, whole: constant.Whole}
}

// block is the lines of an item and of its own comment.
type block struct{ start, end int }

// blocks returns one for each item, or nil if an item shares a line.
func (l List) blocks(text []byte) []block {
	var blocks []block
	previousEnd := 0
	for i, item := range l {
		start, end, alone := ownLines(text, item.whole)
		if !alone {
			return nil
		}
		if i == 0 && item.inMap {
			previousEnd = item.openingEnd(text)
		}
		blocks = append(blocks, block{start: item.commentStart(text, previousEnd, start), end: end})
		previousEnd = end
	}
	return blocks
}

// Sort swaps whole lines, so that whatever stands between the items stays in place.
func Sort(text []byte, items List) []textedit.Edit {
	type keyed struct{ key, text string }
	var edits []textedit.Edit
	var sorted []keyed
	for i, b := range items.blocks(text) {
		edits = append(edits, textedit.Edit{Start: b.start, End: b.end})
		sorted = append(sorted, keyed{key: items[i].Key, text: strings.TrimSuffix(string(text[b.start:b.end]), "\n") + "\n"})
	}
	slices.SortStableFunc(sorted, func(a, b keyed) int { return strings.Compare(a.key, b.key) })
	for i := range edits {
		edits[i].Text = sorted[i].text
	}
	return edits
}

// commentStart moves start up over the item's own comment, but not above floor.
func (item Item) commentStart(text []byte, floor, start int) int {
	for _, line := range item.Gate.Comment {
		isAbove := line.Start.Filename == item.whole.Start.Filename && floor <= line.Start.Offset && line.Start.Offset < start
		if isAbove && line.OnEntries == item.inMap {
			start = textedit.LineStart(text, line.Start.Offset)
		}
	}
	return start
}

// above returns the lines of comment over an entry of a map.
func (item Item) above() decl.Comment {
	return slices.DeleteFunc(slices.Clone(item.Gate.Comment), func(line decl.Line) bool {
		return !line.OnEntries || line.Start.Filename != item.whole.Start.Filename || line.Start.Offset > item.whole.Start.Offset
	})
}

// aboutMap matches a comment such as "Please keep these sorted." or "Add yours here."
var aboutMap = regexp.MustCompile(`(?i)\balphabetic|\b(?:keep|please|should|must)\b.*\b(?:sort(?:ed)?|order(?:ed)?)\b|^sorted\b|\badd\b.*\b(?:here|below)\b` +
	`|\b(?:these|following|every|each|new|all|inherited|alpha|beta|ga|deprecated) (?:feature[- ]?gates?|features|gates?|entr(?:y|ies))\b|\bevery feature\b`)

// openingEnd returns where the comment on a whole map ends, given its first entry. It takes the
// sentences up to the last that speaks of the map. Any other comment is that entry's own.
func (item Item) openingEnd(text []byte) int {
	end := 0
	isOpen := false
	for _, line := range item.above() {
		if !line.IsProse() || strings.Contains(line.Text, item.Gate.Name) || strings.Contains(line.Text, item.Key) {
			break
		}
		goesOn := isOpen && line.Text != "" && !unicode.IsUpper(rune(line.Text[0]))
		if goesOn || aboutMap.MatchString(line.Text) {
			end = textedit.LineEnd(text, line.End.Offset)
			isOpen = !strings.HasSuffix(line.Text, ".")
		}
	}
	return end
}
