package merge

import (
	"regexp"
	"slices"
	"strings"
)

// insert puts a block into the file, beside its neighbours in the fresh rendering. It adds any heading that is missing.
func (m *merger) insert(fresh *Block) {
	stored := m.counterpart[fresh]
	if stored == nil {
		copied := *fresh
		copied.Children = nil
		stored = &copied
		m.pair(fresh, stored)
	}
	delete(m.wanted, fresh)
	parent, at := m.besideNeighbour(fresh)
	if parent == nil {
		if m.counterpart[fresh.Parent] == nil {
			m.insert(fresh.Parent)
		}
		parent = m.counterpart[fresh.Parent]
		at = len(parent.Children)
		// Below a heading, a block would be part of that.
		if first := slices.IndexFunc(parent.Children, func(b *Block) bool { return b.Level > 0 }); first >= 0 && fresh.Level == 0 {
			at = first
		}
	}
	if stored.shape == item {
		stored.Text = withBulletOf(m.modelItem(parent), stored.Text)
	}
	parent.insert(at, stored)
	m.inserted[stored] = true
}

// besideNeighbour returns the position after the nearest earlier sibling that is where it belongs, or else before the nearest later one.
func (m *merger) besideNeighbour(fresh *Block) (parent *Block, at int) {
	siblings, own := fresh.Parent.Children, fresh.index()
	for _, sibling := range slices.Backward(siblings[:own]) {
		if m.canLeanOn(sibling, fresh) {
			return m.counterpart[sibling].Parent, m.counterpart[sibling].index() + 1
		}
	}
	for _, sibling := range siblings[own+1:] {
		if m.canLeanOn(sibling, fresh) {
			return m.counterpart[sibling].Parent, m.counterpart[sibling].index()
		}
	}
	return nil, 0
}

func (m *merger) canLeanOn(sibling, fresh *Block) bool {
	stored, stamped := m.counterpart[sibling], m.inFresh.partner[sibling]
	if stored == nil || m.wanted[sibling] || (sibling.Level > 0) != (fresh.Level > 0) {
		return false
	}
	if m.counterpart[fresh.Parent] != nil {
		return m.isWhereItBelongs(stored, sibling) && !m.inFile.moved[stored] && !m.inFresh.moved[stamped] || m.inserted[stored]
	}
	// People have deleted the heading. What was under it counts if it is still under one of the headings above that.
	above := m.source[stored.Parent]
	isStill := stamped != nil && m.inFresh.partner[stamped.Parent] == fresh.Parent || m.inserted[stored]
	return isStill && (fresh.Level > 0 || above != nil && fresh.isUnder(above))
}

// modelItem returns an item that the file had, for a new one to look like. Nearby ones come first.
func (m *merger) modelItem(parent *Block) *Block {
	isModel := func(b *Block) bool { return b.shape == item && m.inFile.partner[b] != nil }
	for ; parent != nil; parent = parent.Parent {
		if model := parent.first(isModel); model != nil {
			return model
		}
	}
	return &Block{}
}

// bullet captures the indent of an item, and its mark.
var bullet = regexp.MustCompile(`^( *)([-*+])[ \t]`)

// withBulletOf gives an item the mark of another, since a list ends where its mark changes.
func withBulletOf(model *Block, text string) string {
	own, wanted := bullet.FindStringSubmatch(text), bullet.FindStringSubmatch(model.Text)
	if own == nil || wanted == nil || own[1] != wanted[1] {
		return text
	}
	return strings.Replace(text, own[2], wanted[2], 1)
}

// lines returns the merged text.
func (m *merger) lines() []Line {
	var lines []Line
	var previous *Block
	for _, b := range m.file.Below() {
		lines = append(lines, Lines(m.gapBetween(previous, b))...)
		lines = append(lines, b.lines()...)
		previous = b
	}
	return lines
}

// gapBetween keeps the blank lines between two blocks, and gives new neighbours those of the items around them.
func (m *merger) gapBetween(above, b *Block) string {
	switch {
	case above == nil && b.previous == nil:
		return b.gap
	case above == nil:
		return "\n"
	case b.shape == row && (above.shape == row || above.shape == tableHead):
		return ""
	case b.previous == above, b.previous != nil && b.previous == m.source[above] && b.shape != item:
		return b.gap
	case b.shape != item:
		return "\n"
	}
	// Of these pairs, those of the file come first, since a formatter may have spaced them out.
	pairs := []*Block{above.next, b, above}
	if m.inFile.partner[above] == nil {
		pairs = []*Block{b, above.next, above}
	} else if m.inFile.partner[b] == nil {
		pairs = []*Block{above.next, above, b}
	}
	for _, second := range pairs {
		if second != nil && second.shape == item && second.previous != nil && second.previous.shape == above.shape {
			return second.gap
		}
	}
	if above.shape == item {
		return ""
	}
	return "\n"
}
