package merge

import (
	"fmt"
	"slices"
)

// merger changes the file's tree of blocks.
type merger struct {
	*sides
	rendered Fresh
	// counterpart leads from a fresh block to the one that stands for it in the file, and source leads back.
	counterpart, source map[*Block]*Block
	// wanted are the fresh blocks that are to go in beside their neighbours.
	wanted map[*Block]bool
	// kept are the stamped blocks that the next stamp has as they are, and unrecorded the fresh ones that it lacks.
	kept, unrecorded map[*Block]bool
	// inserted are the blocks of the file that this run has put where they are.
	inserted map[*Block]bool
	// held are the stamped blocks whose input this run lacks.
	held     []*Block
	warnings []error
}

func newMerger(s *sides, fresh Fresh) *merger {
	m := &merger{sides: s, rendered: fresh}
	m.counterpart, m.source = map[*Block]*Block{}, map[*Block]*Block{}
	m.wanted, m.kept, m.unrecorded = map[*Block]bool{}, map[*Block]bool{}, map[*Block]bool{}
	m.inserted = map[*Block]bool{}
	m.pair(s.fresh, s.file)
	for _, stamped := range s.stamp.blocks {
		if fresh, stored := s.inFresh.partner[stamped], s.inFile.partner[stamped]; fresh != nil && stored != nil && !fresh.absent {
			m.pair(fresh, stored)
		}
	}
	m.adopt()
	return m
}

func (m *merger) pair(fresh, stored *Block) {
	m.counterpart[fresh], m.source[stored] = stored, fresh
	stored.Origin = fresh.Origin
}

// adopt finds the new blocks that people have already typed: the same text, or an entry for the same pull request.
func (m *merger) adopt() {
	typed := slices.DeleteFunc(m.file.Below(), func(b *Block) bool {
		stamped := m.inFile.partner[b]
		return stamped != nil && (!stamped.absent || m.source[b] != nil)
	})
	for _, fresh := range m.fresh.Below() {
		if m.counterpart[fresh] != nil || fresh.absent || m.inFresh.partner[fresh] != nil && fresh.shape != heading {
			continue
		}
		at := slices.IndexFunc(typed, func(b *Block) bool { return b.sum == fresh.sum })
		if at < 0 && len(fresh.subjects) > 0 && len(fresh.numbers) > 0 {
			at = slices.IndexFunc(typed, func(b *Block) bool {
				return b.shape == fresh.shape && slices.Equal(b.numbers, fresh.numbers) && m.isWhereItBelongs(b, fresh)
			})
		}
		if at >= 0 {
			m.pair(fresh, typed[at])
			typed = slices.Delete(typed, at, at+1)
		}
	}
}

// run returns the next stamp.
func (m *merger) run() (stamp string, warnings []error) {
	hadChildren := slices.DeleteFunc(m.file.Below(), func(b *Block) bool { return len(b.Children) == 0 })
	mapped := map[checksum]bool{}
	for _, name := range m.rendered.Mapped {
		mapped[sumOf(name)] = true
	}
	for _, stamped := range m.stamp.blocks {
		fresh, stored := m.inFresh.partner[stamped], m.inFile.partner[stamped]
		switch {
		case m.lacksInput(stamped, mapped) && !m.isSuperseded(stamped, fresh, stored):
			m.hold(stamped, fresh, stored)
		case fresh == nil || fresh.absent:
			m.withdraw(stamped, fresh, stored)
		default:
			m.update(stamped, fresh, stored)
		}
	}
	m.admitNew()
	for _, fresh := range m.fresh.Below() {
		if m.wanted[fresh] {
			m.insert(fresh)
		}
	}
	m.dropEmptied(hadChildren)
	m.warnOfHeld()
	return newStamp(m.rendered, m.nextBlocks(), m.inFresh.partner), m.warnings
}

func (m *merger) isWhereItBelongs(stored, fresh *Block) bool {
	return stored.Parent == m.counterpart[fresh.Parent]
}

func becameUrgent(stamped, fresh *Block) bool { return fresh.Urgent && !stamped.Urgent }

// addAgain puts a fresh block into the file, whatever is there for it already.
func (m *merger) addAgain(fresh *Block) {
	delete(m.counterpart, fresh)
	m.wanted[fresh] = true
}

// withdraw is for a block that the source has no text for.
func (m *merger) withdraw(stamped, fresh, stored *Block) {
	switch {
	case stored != nil && len(stored.Children) > 0:
		return // it goes once it is empty
	case stored != nil && stored.sum == stamped.sum && !stamped.absent:
		stored.detach()
		if m.stamp.version1 != nil && len(stored.numbers) > 0 {
			m.warnf("this gives way to its source; an earlier gatelog wrote it, and did not record whether a map supplied it:\n  %s", stored)
		}
		return
	case stored != nil && !stamped.absent && stored.shape != heading:
		m.warnf("the source no longer has this, and it stays because a person has changed it:\n  %s", stored)
	}
	if fresh == nil && len(stamped.subjects) > 0 && !stamped.isDropped() {
		m.remember(stamped)
	}
}

// remember keeps a block in the stamp although the source has no text for it, so that what people did to it holds if it comes back.
func (m *merger) remember(stamped *Block) {
	stamped.absent, stamped.Input = true, NoInput
	m.kept[stamped] = true
}

func (m *merger) update(stamped, fresh, stored *Block) {
	isUrgentNews := becameUrgent(stamped, fresh)
	switch {
	case stored == nil:
		m.updateDeleted(stamped, fresh)
	case stored.sum == fresh.sum && m.inFile.moved[stamped] && m.isWhereItBelongs(stored, fresh):
	case stored.sum == stamped.sum || stored.sum == fresh.sum:
		if stored.sum != fresh.sum {
			stored.Text, stored.Level, stored.sum = withBulletOf(stored, fresh.Text), fresh.Level, fresh.sum
		}
		isMovedBySource := m.inFresh.moved[stamped] && !m.inFile.moved[stamped]
		if isMovedBySource || isUrgentNews && !m.isWhereItBelongs(stored, fresh) {
			stored.detach()
			m.wanted[fresh] = true
		}
	case m.hidesUrgency(stamped, fresh, stored):
		m.warnOfBoth(stored, fresh, "has become urgent, so the urgent notes have it too")
		m.addAgain(fresh)
		m.remember(stamped)
	default:
		m.updateReworded(stamped, fresh, stored)
	}
}

// hidesUrgency reports whether a reader of a person's text would miss that its note has become urgent.
func (m *merger) hidesUrgency(stamped, fresh, stored *Block) bool {
	if !becameUrgent(stamped, fresh) {
		return false
	}
	// A template with no heading for urgent notes can show them only in their text.
	hasSameHeading := m.inFresh.partner[stamped.Parent] == fresh.Parent
	return !m.isWhereItBelongs(stored, fresh) || hasSameHeading && fresh.sum != stamped.sum
}

// updateDeleted leaves a block out, unless it says something that the person who deleted it has not seen.
func (m *merger) updateDeleted(stamped, fresh *Block) {
	// Prose is paired by its position alone, so other words there may be another point.
	isOtherProse := (fresh.Input == Highlights || fresh.Input == KnownIssues) && fresh.topic != stamped.topic
	switch {
	case becameUrgent(stamped, fresh), stamped.isDropped(), isOtherProse:
		m.wanted[fresh] = true
	case slices.ContainsFunc(fresh.subjects, m.isNew):
		m.warnf("a person has deleted this, and it stays out although more has merged into it:\n  %s", fresh)
	case fresh.sum != stamped.sum && m.hasNewSibling(fresh):
		m.warnf("a person has deleted a note of a pull request that has more now; this is taken to be that note, and stays out:\n  %s", fresh)
	}
}

// updateReworded keeps a person's text. It follows its source to another heading, unless they chose its heading too.
func (m *merger) updateReworded(stamped, fresh, stored *Block) {
	isRegrouped := m.inFresh.partner[stamped.Parent] != fresh.Parent && !m.isWhereItBelongs(stored, fresh) && len(fresh.subjects) > 0 && !stamped.absent
	if isRegrouped && stored.Parent == m.inFile.partner[stamped.Parent] {
		stored.detach()
		m.wanted[fresh] = true
	}
	switch {
	case fresh.sum != stamped.sum:
		m.warnOfBoth(stored, fresh, "has changed too")
	case isRegrouped:
		m.warnOfBoth(stored, fresh, fmt.Sprintf("now puts it under %q", fresh.Parent.Title()))
	}
}

// dropEmptied removes each heading that has lost all that was under it, unless people have changed it.
func (m *merger) dropEmptied(hadChildren []*Block) {
	for _, stored := range slices.Backward(hadChildren) {
		stamped, fresh := m.inFile.partner[stored], m.source[stored]
		isNeeded := fresh != nil && (len(fresh.Children) == 0 || len(fresh.subjects) > 0)
		if len(stored.Children) == 0 && stamped != nil && stamped.sum == stored.sum && !isNeeded && !m.kept[stamped] {
			stored.detach()
		}
	}
}

// nextBlocks returns the fresh blocks, with each kept one after the block that it followed in the last stamp.
func (m *merger) nextBlocks() []*Block {
	followers := map[*Block][]*Block{}
	last := m.fresh
	for _, stamped := range m.stamp.blocks {
		if m.kept[stamped] {
			followers[last] = append(followers[last], stamped)
		} else if fresh := m.inFresh.partner[stamped]; fresh != nil {
			last = fresh
		}
	}
	blocks := followers[m.fresh]
	for _, fresh := range m.fresh.Below() {
		if !m.unrecorded[fresh] {
			blocks = append(blocks, fresh)
		}
		blocks = append(blocks, followers[fresh]...)
	}
	return blocks
}

func (m *merger) warnf(format string, args ...any) {
	m.warnings = append(m.warnings, fmt.Errorf(format, args...))
}

func (m *merger) warnOfBoth(stored, fresh *Block, what string) {
	m.warnf("a person's text stays, and the source %s:\n  kept:   %s\n  source: %s", what, stored, fresh)
}
