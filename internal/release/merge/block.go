package merge

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/gatelog/gatelog/internal/text/inert"
)

// Block is a heading, a list item with what is below it, a paragraph, or a row of a table.
// A stamp has blocks too, with no text.
type Block struct {
	// Line counts from 1, in the file.
	Line int
	Text string
	// Level is that of a heading, and else 0.
	Level int
	// Parent is the heading that it is under, the head of its table, or the item that its list is in.
	Parent   *Block
	Children []*Block
	Origin

	shape shape
	// sum stands for what it says, and topic for that without its digits, which is enough to know "12 commits" again.
	sum, topic checksum
	// subjects stand for About, and numbers for the pull requests and commits that it prints.
	subjects []subjectID
	numbers  []checksum
	// printsPull is set if its text, as it was read, has the number of a pull request.
	printsPull bool
	// absent marks a block that the source has no text for, because a map drops it or because it is gone.
	absent bool
	// gap is the blank lines above it. It had those neighbours when it was read.
	gap            string
	previous, next *Block
}

// shape says which blocks can be versions of one another. Stamps store these values.
type shape byte

const (
	other shape = iota
	heading
	item
	row
	tableHead
)

// labelLevel is that of a line such as "**Fixes**" or "Fixes:", which some templates have for a heading.
const labelLevel = 7

func shapeOf(node ast.Node) shape {
	switch node.Kind().String() {
	case "Heading":
		return heading
	case "ListItem":
		return item
	case "TableRow":
		return row
	case "TableHeader":
		return tableHead
	}
	return other
}

type checksum [4]byte

func sumOf(text string) checksum {
	sum := sha256.Sum256([]byte(text))
	return checksum(sum[:len(checksum{})])
}

type subjectID struct {
	name checksum
	nth  byte
}

// add notes that some of the block has an origin.
func (b *Block) add(origin Origin) {
	for _, subject := range origin.About {
		if !slices.Contains(b.About, subject) {
			b.About = append(b.About, subject)
			b.subjects = append(b.subjects, subjectID{name: sumOf(subject.Name), nth: byte(subject.Nth)})
		}
	}
	b.Urgent = b.Urgent || origin.Urgent
	b.Input = max(b.Input, origin.Input)
}

// IsItem reports whether the block is in a list.
func (b *Block) IsItem() bool { return b.shape == item }

// Below returns all that is under the block, in order.
func (b *Block) Below() []*Block {
	var all []*Block
	for _, child := range b.Children {
		all = append(append(all, child), child.Below()...)
	}
	return all
}

// String returns the block on one line.
func (b *Block) String() string { return inert.Line(b.Text) }

// Title returns the words of a heading.
func (b *Block) Title() string {
	first, _, _ := strings.Cut(b.Text, "\n")
	return strings.TrimRight(strings.TrimLeft(first, "#*_- \t"), "#*_-: \t")
}

func (b *Block) lines() []Line {
	lines := Lines(b.Text)
	for i := range lines {
		lines[i].Origin = b.Origin
	}
	return lines
}

func (b *Block) linesWithGap() []Line { return append(Lines(b.gap), b.lines()...) }

// first returns the first block under b that passes a test, or nil.
func (b *Block) first(passes func(*Block) bool) *Block {
	for _, child := range b.Children {
		if passes(child) {
			return child
		}
		if found := child.first(passes); found != nil {
			return found
		}
	}
	return nil
}

func (b *Block) index() int { return slices.Index(b.Parent.Children, b) }

func (b *Block) insert(at int, child *Block) {
	b.Children = slices.Insert(b.Children, at, child)
	child.Parent = b
}

// detach does nothing to a block that is out already.
func (b *Block) detach() {
	b.Parent.Children = slices.DeleteFunc(b.Parent.Children, func(child *Block) bool { return child == b })
}

func (b *Block) isUnder(ancestor *Block) bool {
	return b.Parent != nil && (b.Parent == ancestor || b.Parent.isUnder(ancestor))
}

func sameBlocks(a, b *Block) bool {
	return slices.EqualFunc(a.Below(), b.Below(), func(x, y *Block) bool { return x.sum == y.sum })
}
