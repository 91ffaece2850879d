package merge

import "slices"

// A block that came from a map, or from another input that this run lacks, is held as it is.

func (b *Block) isDropped() bool { return b.absent && b.Input != NoInput }

func (m *merger) lacksInput(stamped *Block, mapped map[checksum]bool) bool {
	if stamped.Input == Map {
		return !slices.ContainsFunc(stamped.subjects, func(s subjectID) bool { return mapped[s.name] })
	}
	return stamped.Input != NoInput && !slices.Contains(m.rendered.Inputs, stamped.Input)
}

// isSuperseded reports whether a block needs its input no more, since the fresh one can replace it and lose nothing.
func (m *merger) isSuperseded(stamped, fresh, stored *Block) bool {
	if fresh == nil {
		return false
	}
	isSame := stored != nil && stored.sum == fresh.sum && m.isWhereItBelongs(stored, fresh)
	return isSame || stamped.shape == heading && len(stamped.subjects) == 0 && stamped.Input != Changelog
}

func (m *merger) hold(stamped, fresh, stored *Block) {
	if stored != nil {
		stored.Input, stored.Urgent = stamped.Input, stamped.Urgent
	}
	m.kept[stamped] = true
	m.held = append(m.held, stamped)
	switch {
	case fresh == nil:
	case becameUrgent(stamped, fresh):
		m.addAgain(fresh)
	default:
		m.unrecorded[fresh] = true
	}
}

// warnOfHeld names each note that lacks its map, and each other input once.
func (m *merger) warnOfHeld() {
	named := map[Input]bool{}
	for _, stamped := range m.held {
		fresh, stored := m.inFresh.partner[stamped], m.inFile.partner[stamped]
		switch {
		case stored == nil && fresh != nil && stamped.absent && !m.wanted[fresh] && stamped.Input == Map:
			m.warnf("%w the map that dropped %s, which stays out", ErrLacking, fresh.About[0].Name)
		case stored != nil && !named[stamped.Input]:
			named[stamped.Input] = stamped.Input != Map
			m.warnf("%w the %s that supplied this, which stays:\n  %s", ErrLacking, stamped.Input, stored)
		}
	}
}

// AsSource returns a merged section as the fresh side of another merge, with the title as a heading like
// any other. What people did to it is marked as an input, so that a run without the file does not undo it.
func (r Result) AsSource() Fresh {
	type position struct{ parent, own checksum }
	unedited, merged := map[position]bool{}, map[checksum]bool{}
	for _, b := range r.unedited {
		unedited[position{b.Parent.sum, b.sum}] = true
	}
	source := r.Fresh
	source.Lines, source.Inputs = Lines(r.Title), append(slices.Clone(r.Inputs), Changelog)
	listed := map[subjectID]bool{}
	for _, b := range r.Blocks() {
		if b.Input == NoInput && !unedited[position{b.Parent.sum, b.sum}] {
			b.Input = Changelog
		}
		source.Lines = append(source.Lines, b.linesWithGap()...)
		merged[b.sum] = true
		for _, subject := range b.subjects {
			listed[subject] = true
		}
	}
	for _, b := range r.unedited {
		isListed := slices.ContainsFunc(b.subjects, func(s subjectID) bool { return listed[s] })
		if !merged[b.sum] && !isListed && len(b.Children) == 0 {
			source.deleted = append(source.deleted, &Block{absent: true, sum: b.sum, subjects: b.subjects, Origin: Origin{Urgent: b.Urgent, Input: Changelog}})
		}
	}
	return source
}
