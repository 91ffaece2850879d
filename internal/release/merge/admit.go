package merge

import "slices"

func (m *merger) isNew(subject subjectID) bool { return !m.stamp.knows(subject) }

// hasNewSibling reports whether the pull request of a fresh block has gained a note.
func (m *merger) hasNewSibling(fresh *Block) bool {
	isNewSibling := func(other subjectID) bool {
		return slices.ContainsFunc(fresh.subjects, func(own subjectID) bool { return own.name == other.name }) && m.isNew(other)
	}
	return slices.ContainsFunc(m.fresh.Below(), func(b *Block) bool { return slices.ContainsFunc(b.subjects, isNewSibling) })
}

// fates say what has become of the subjects that the stamp knows.
type fates struct {
	deleted, held, urgent map[subjectID]bool
	// reworded holds a person's text for each pull request that shared a reworded entry, and now has an entry of its own.
	reworded map[subjectID]*Block
}

func (m *merger) fates() fates {
	f := fates{deleted: map[subjectID]bool{}, held: map[subjectID]bool{}, urgent: map[subjectID]bool{}, reworded: map[subjectID]*Block{}}
	listed := map[subjectID]bool{}
	for _, stamped := range m.stamp.blocks {
		fresh, stored := m.inFresh.partner[stamped], m.inFile.partner[stamped]
		subjects := stamped.subjects
		if fresh != nil && !m.kept[stamped] {
			subjects = slices.Concat(subjects, fresh.subjects)
		}
		isReworded := stored != nil && fresh != nil && stored.sum != stamped.sum && stored.sum != fresh.sum
		for _, subject := range subjects {
			listed[subject] = listed[subject] || stored != nil || m.wanted[fresh]
			f.deleted[subject] = !listed[subject]
			f.held[subject] = f.held[subject] || m.kept[stamped] && stamped.Input != NoInput
			f.urgent[subject] = f.urgent[subject] || stamped.Urgent
			if isReworded && !slices.Contains(fresh.subjects, subject) {
				f.reworded[subject] = stored
			}
		}
	}
	return f
}

// holdsForAll reports whether a block has subjects, and each has a fate and has not become urgent since.
func (f fates) holdsForAll(fresh *Block, hasFate func(subjectID) bool) bool {
	isOpen := func(s subjectID) bool { return !hasFate(s) || fresh.Urgent && !f.urgent[s] }
	return len(fresh.subjects) > 0 && !slices.ContainsFunc(fresh.subjects, isOpen)
}

// admitNew wants the blocks that are new. A further block of a note that people have deleted, or that is held, is none.
func (m *merger) admitNew() {
	f := m.fates()
	for _, fresh := range m.fresh.Below() {
		switch stored := m.counterpart[fresh]; {
		case m.inFresh.partner[fresh] != nil, fresh.absent:
		case stored != nil && stored.sum != fresh.sum:
			m.warnOfBoth(stored, fresh, "now has its own")
		case stored != nil:
		case f.holdsForAll(fresh, func(s subjectID) bool { return f.held[s] }):
			m.unrecorded[fresh] = true
		case f.holdsForAll(fresh, func(s subjectID) bool { return f.reworded[s] != nil }):
			m.warnOfBoth(f.reworded[fresh.subjects[0]], fresh, "now has a part of it on its own")
		case f.holdsForAll(fresh, func(s subjectID) bool { return f.deleted[s] }), m.isFillerOfDeleted(fresh):
		default:
			// A heading comes with the first block that needs it.
			m.wanted[fresh] = len(fresh.Children) == 0 || len(fresh.subjects) > 0
		}
	}
}

// isFillerOfDeleted reports whether a block is the template's own line, such as "Nothing has changed", under a heading that people deleted.
func (m *merger) isFillerOfDeleted(fresh *Block) bool {
	isFiller := fresh.shape == other && len(fresh.subjects) == 0 && fresh.Input == NoInput
	return isFiller && m.inFresh.partner[fresh.Parent] != nil && m.counterpart[fresh.Parent] == nil
}
