package merge

import (
	"slices"
	"sort"
)

// findMoved counts as few blocks as it can as moved.
func (m *matching) findMoved(root *Block) {
	m.moved = map[*Block]bool{}
	for _, parent := range append([]*Block{root}, m.stamped...) {
		var stayed []*Block
		for _, child := range parent.Children {
			other := m.partner[child]
			if other == nil || child.absent {
				continue
			}
			m.moved[child], m.moved[other] = true, true
			if other.Parent == m.partner[parent] {
				stayed = append(stayed, other)
			}
		}
		// A block whose text has changed may sort elsewhere now. It has moved then, and not those that it passed.
		isChanged := func(other *Block) bool { return other.sum != m.partner[other].sum }
		stable, last := longestInOrder(slices.DeleteFunc(slices.Clone(stayed), isChanged)), 0
		for _, other := range stayed {
			isStable := len(stable) > 0 && stable[0] == other
			if isStable {
				stable = stable[1:]
			}
			if isStable || isChanged(other) && last < other.Line && (len(stable) == 0 || other.Line < stable[0].Line) {
				m.moved[other], m.moved[m.partner[other]], last = false, false, other.Line
			}
		}
	}
}

// longestInOrder returns as many of some blocks as it can whose lines rise.
func longestInOrder(blocks []*Block) []*Block {
	// ends[n] is the earliest block that ends a run of n+1.
	var ends []*Block
	before := map[*Block]*Block{}
	for _, b := range blocks {
		n := sort.Search(len(ends), func(i int) bool { return ends[i].Line > b.Line })
		if n > 0 {
			before[b] = ends[n-1]
		}
		ends = slices.Replace(ends, n, min(n+1, len(ends)), b)
	}
	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = before[ends[n]]
	}
	return ends
}
