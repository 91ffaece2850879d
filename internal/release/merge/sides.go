package merge

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Faults that errors wrap.
var (
	ErrNoStamp  = errors.New("has no stamp, so a person wrote it")
	ErrConflict = errors.New("has the markers of a merge conflict; resolve that first, and keep the stamps of both sides")
	ErrLacking  = errors.New("this run lacks")
)

// Stored is a release's section as people left it, with LF line endings.
type Stored struct {
	Title string
	// Body is all below the title, with the stamp.
	Body string
	// Above counts the lines of the file before Body.
	Above int
}

var conflictMarker = regexp.MustCompile(`(?m)^(?:<{7}|>{7})(?: .*)?$`)

// sides are the three versions of a section, and which of their blocks are the same.
type sides struct {
	stamp       Stamp
	file, fresh *Block
	// inFile and inFresh pair the stamp's blocks with the others.
	inFile, inFresh *matching
}

func readSides(stored Stored, fresh Fresh) (*sides, error) {
	for _, marker := range conflictMarker.FindAllString(stored.Body, -1) {
		if !strings.Contains(fresh.Body(), marker) {
			return nil, ErrConflict
		}
	}
	s := &sides{stamp: ReadStamp(stored.Body)}
	s.fresh = parseFresh(fresh.Lines, s.stamp.listsEntriesInItems())
	s.file = parse(Lines(WithoutStamp(stored.Body)), s.stamp.listsEntriesInItems() || listsEntriesInItems(s.fresh))
	return s, nil
}

func parseFresh(lines []Line, nested bool) *Block {
	root := parse(lines, true)
	if nested || listsEntriesInItems(root) || !slices.ContainsFunc(root.Below(), func(b *Block) bool { return b.Parent.shape == item }) {
		return root
	}
	return parse(lines, false)
}

func (s Stamp) listsEntriesInItems() bool { return s.root != nil && listsEntriesInItems(s.root) }

// addDropped puts the dropped notes among the fresh blocks, so that the stamp remembers them.
func (s *sides) addDropped(fresh Fresh) {
	for _, b := range fresh.deleted {
		s.fresh.insert(len(s.fresh.Children), new(*b))
	}
	for _, origin := range fresh.Dropped {
		b := &Block{absent: true, sum: sumOf(fmt.Sprint(origin.About))}
		b.add(origin)
		s.fresh.insert(len(s.fresh.Children), b)
	}
}

func (s *sides) match(groups []string) {
	if s.stamp.root == nil {
		s.stamp = s.stamp.upgrade(s.file, s.fresh)
	}
	s.inFresh = match(s.stamp, s.fresh, side{
		names:     func(b *Block) []subjectID { return b.subjects },
		mayRename: func(stamped, fresh *Block) bool { return stamped.topic == fresh.topic },
		mayGuess:  func(b *Block) bool { return len(b.subjects) == 0 },
	})
	s.inFile = match(s.stamp, s.file, side{
		names: s.printed,
		mayRename: func(stamped, stored *Block) bool {
			return stamped.topic == stored.topic || !slices.Contains(groups, stored.Title())
		},
		// A hash changes in a rebase, and a number never does.
		mayGuess: func(b *Block) bool { return !b.printsPull },
		likeness: s.likeness(),
	})
	s.preferListed()
}

// preferListed is for an entry that now joins several. It is the one that people have left in the file, if they left any.
func (s *sides) preferListed() {
	for _, listed := range s.stamp.blocks {
		if own := s.inFresh.partner[listed]; own != nil && !own.absent || s.inFile.partner[listed] == nil || listed.absent {
			continue
		}
		for _, deleted := range s.stamp.blocks {
			fresh := s.inFresh.partner[deleted]
			if s.inFile.partner[deleted] == nil && fresh != nil && len(fresh.subjects) > len(deleted.subjects) && shareAny(fresh.subjects, listed.subjects) {
				delete(s.inFresh.partner, deleted)
				s.inFresh.link(listed, fresh)
				s.inFresh.findMoved(s.stamp.root)
				break
			}
		}
	}
}

func shareAny(a, b []subjectID) bool {
	return slices.ContainsFunc(a, func(s subjectID) bool { return slices.Contains(b, s) })
}

// printed returns the pull requests and commits that a block of the file prints, or that a stamped one printed.
func (s *sides) printed(b *Block) []subjectID {
	numbers := b.numbers
	if fresh := s.inFresh.partner[b]; fresh != nil && !fresh.absent {
		numbers = fresh.numbers
	}
	var names []subjectID
	for _, subject := range b.subjects {
		names = append(names, subjectID{name: subject.name})
	}
	for _, number := range numbers {
		names = append(names, subjectID{name: number})
	}
	return names
}
