package merge

import (
	"slices"
)

// matching pairs the blocks of a stamp with those of the file, or with the fresh ones.
type matching struct {
	stamped, others []*Block
	// partner leads both ways.
	partner map[*Block]*Block
	// moved holds both blocks of each pair that has another parent, or another position among its siblings.
	moved map[*Block]bool
	side
}

// side is what differs between the two matchings.
type side struct {
	// names say what a block is about, the most telling last.
	names func(*Block) []subjectID
	// mayRename reports whether a heading that has the children of a stamped one is that one.
	mayRename func(stamped, other *Block) bool
	// mayGuess reports whether a block may be paired for no better reason than where it is.
	mayGuess func(other *Block) bool
	// likeness is nil where no text can be compared.
	likeness func(stamped, other *Block, least float64) float64
}

// key is the same for two blocks that may be paired.
type key struct {
	parent, after *Block
	shape         shape
	name          subjectID
}

// match goes from the surest signs to the least sure.
func match(stamp Stamp, root *Block, s side) *matching {
	m := &matching{stamped: stamp.blocks, others: root.Below(), partner: map[*Block]*Block{}, side: s}
	m.link(stamp.root, root)
	said := func(b *Block) []subjectID { return []subjectID{{name: b.sum}} }
	lastName := func(b *Block) []subjectID { return m.names(b)[max(0, len(m.names(b))-1):] }
	topic := func(b *Block) []subjectID {
		if len(b.subjects) > 0 {
			return nil
		}
		return []subjectID{{name: b.topic}}
	}
	m.pairUnderParents(said)
	m.pairByChildren(said)
	m.pairUnderParents(said)
	m.pairAnywhere(said)
	m.pairByLikeness(sameNumbers)
	for _, names := range []func(*Block) []subjectID{lastName, m.names, topic, said} {
		m.pairUnderParents(names)
	}
	m.pairAnywhere(lastName)
	m.pairAnywhere(m.names)
	m.pairByLikeness(enoughWords)
	m.pairByPosition()
	m.findMoved(stamp.root)
	return m
}

func (m *matching) link(stamped, other *Block) { m.partner[stamped], m.partner[other] = other, stamped }

// pair links each stamped block that has no partner to the first other with none that shares a key.
// keys is given a block, and its parent as the other side has it.
func (m *matching) pair(keys func(b, parent *Block) []key) {
	waiting := map[key][]*Block{}
	for _, other := range m.others {
		if m.partner[other] == nil {
			for _, k := range keys(other, other.Parent) {
				waiting[k] = append(waiting[k], other)
			}
		}
	}
	for _, stamped := range m.stamped {
		for _, k := range keys(stamped, m.partner[stamped.Parent]) {
			at := slices.IndexFunc(waiting[k], func(other *Block) bool {
				// A dropped note has no shape, and may be listed in any.
				return m.partner[other] == nil && (other.shape == stamped.shape || other.isDropped() || stamped.isDropped())
			})
			if at >= 0 && m.partner[stamped] == nil {
				m.link(stamped, waiting[k][at])
			}
		}
	}
}

func keysOf(parent *Block, names []subjectID) []key {
	var keys []key
	for _, name := range names {
		keys = append(keys, key{parent: parent, name: name})
	}
	return keys
}

func (m *matching) pairUnderParents(names func(*Block) []subjectID) {
	m.pair(func(b, parent *Block) []key {
		if b.absent {
			return nil
		}
		return keysOf(parent, names(b))
	})
}

// pairAnywhere passes over headings, since one word may head several things.
func (m *matching) pairAnywhere(names func(*Block) []subjectID) {
	m.pair(func(b, _ *Block) []key {
		if b.shape == heading && len(b.Children) > 0 && len(m.names(b)) == 0 {
			return nil
		}
		return keysOf(nil, names(b))
	})
}

// pairByChildren finds a heading that was renamed or moved, as the one that has most of its children.
func (m *matching) pairByChildren(said func(*Block) []subjectID) {
	holders := map[subjectID][]*Block{}
	for _, other := range m.others {
		for _, name := range slices.Concat(said(other), m.names(other)) {
			holders[name] = append(holders[name], other.Parent)
		}
	}
	for _, stamped := range slices.Backward(m.stamped) {
		votes := map[*Block]int{}
		var best *Block
		for _, child := range stamped.Children {
			candidates := holders[said(child)[0]]
			if partner := m.partner[child]; partner != nil {
				candidates = []*Block{partner.Parent}
			} else if names := m.names(child); candidates == nil && len(names) > 0 {
				candidates = holders[names[len(names)-1]]
			}
			for _, candidate := range candidates {
				votes[candidate]++
				if m.partner[candidate] == nil && votes[candidate] > votes[best] && m.mayRename(stamped, candidate) {
					best = candidate
				}
			}
		}
		if best != nil && m.partner[stamped] == nil && best.shape == stamped.shape {
			m.link(stamped, best)
		}
	}
}

// pairByPosition links what is left between two pairs, if both sides have as many blocks of a shape there.
func (m *matching) pairByPosition() {
	stamped := m.stretches(m.stamped, func(b *Block) *Block { return m.partner[b] })
	others := m.stretches(m.others, func(b *Block) *Block { return b })
	for k, blocks := range stamped {
		for i, b := range blocks {
			if len(others[k]) == len(blocks) && m.mayGuess(others[k][i]) && m.mayGuess(b) {
				m.link(b, others[k][i])
			}
		}
	}
}

// stretches groups the blocks that have no partner and no children by the pair that they follow.
func (m *matching) stretches(blocks []*Block, asOther func(*Block) *Block) map[key][]*Block {
	stretches := map[key][]*Block{}
	lastPaired := map[*Block]*Block{}
	for _, b := range blocks {
		switch {
		case m.partner[b] != nil:
			lastPaired[b.Parent] = asOther(b)
		case len(b.Children) == 0 && !b.absent:
			k := key{parent: asOther(b.Parent), after: lastPaired[b.Parent], shape: b.shape}
			stretches[k] = append(stretches[k], b)
		}
	}
	return stretches
}
