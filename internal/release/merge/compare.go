package merge

import "slices"

func readBody(body string) (Stamp, *Block) {
	stamp := ReadStamp(body)
	return stamp, parse(Lines(WithoutStamp(body)), stamp.listsEntriesInItems())
}

// IsEdited reports whether a section's stamp shows that people have changed it.
func IsEdited(body string) bool {
	stamp, file := readBody(body)
	if stamp.root == nil {
		return stamp.Exists() && len(stamp.writtenByVersion1(file, file)) < len(file.Below())
	}
	written := slices.DeleteFunc(stamp.blocks, func(b *Block) bool { return b.absent })
	return !slices.EqualFunc(written, file.Below(), func(a, b *Block) bool { return a.sum == b.sum })
}

// NeedsOwnStamp reports whether people have changed or deleted an entry that was added since an
// earlier version of the section. The earlier version's stamp would take that entry for a new one.
func NeedsOwnStamp(body, earlier string) bool {
	earlierStamp := ReadStamp(earlier)
	if earlierStamp.root == nil {
		return false
	}
	stamp, file := readBody(body)
	stored := file.Below()
	return slices.ContainsFunc(stamp.blocks, func(stamped *Block) bool {
		isAdded := len(stamped.subjects) > 0 && !stamped.absent && !slices.ContainsFunc(stamped.subjects, earlierStamp.knows)
		return isAdded && !slices.ContainsFunc(stored, func(b *Block) bool { return b.sum == stamped.sum })
	})
}

// Pair is a block as people left it, and as it is rendered now. Either may be nil.
type Pair struct {
	Stored, Fresh *Block
	// Input is what supplied it when it was written.
	Input Input
	// ByHand is set if people added, reworded or deleted it, and Moved if they put it under another heading.
	// Neither is set if the fresh block has the same change.
	ByHand, Moved bool
	// Outdated is set if the source has changed it, and the file does not have that yet.
	Outdated bool
	// HasNews is set if what the file lacks is a new note, or that the note has become urgent.
	HasNews bool
}

// Compare returns the blocks of a section in their order, and then the fresh ones that it lacks.
func Compare(stored Stored, fresh Fresh) ([]Pair, error) {
	s, err := readSides(stored, fresh)
	if err != nil {
		return nil, err
	}
	if !s.stamp.Exists() {
		return nil, ErrNoStamp
	}
	s.match(fresh.Groups)
	m := newMerger(s, fresh)
	var pairs []Pair
	for _, b := range s.file.Below() {
		b.Line += stored.Above
		pairs = append(pairs, m.compare(b))
	}
	for _, b := range s.fresh.Below() {
		if stamped := s.inFresh.partner[b]; m.counterpart[b] == nil {
			isDeleted := stamped != nil && !stamped.isDropped()
			hasNews := stamped == nil && slices.ContainsFunc(b.subjects, m.isNew) || stamped != nil && becameUrgent(stamped, b)
			pairs = append(pairs, Pair{Fresh: b, Input: b.Input, ByHand: isDeleted, Outdated: stamped == nil || stamped.sum != b.sum, HasNews: hasNews})
		}
	}
	return pairs, nil
}

func (m *merger) compare(stored *Block) Pair {
	p := Pair{Stored: stored, Fresh: m.source[stored], ByHand: true}
	stamped := m.inFile.partner[stored]
	if stamped != nil {
		p.Input, p.ByHand = stamped.Input, stored.sum != stamped.sum
		p.Moved = stored.Parent != m.inFile.partner[stamped.Parent]
		p.Outdated = p.Fresh == nil || p.Fresh.sum != stamped.sum
	}
	if p.Fresh != nil {
		p.Input = p.Fresh.Input
		p.ByHand = p.ByHand && stored.sum != p.Fresh.sum
		p.Moved = p.Moved && !m.isWhereItBelongs(stored, p.Fresh)
		p.Outdated = p.Outdated && stored.sum != p.Fresh.sum
		p.HasNews = stamped != nil && stored.sum != p.Fresh.sum && m.hidesUrgency(stamped, p.Fresh, stored)
	}
	return p
}
