// Package merge brings a release's section up to date, and keeps what people did to it.
//
// It compares three sides: the stamp, which says what gatelog rendered last time; the
// section as people left it; and a fresh rendering. It knows nothing of any template.
package merge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Mode says what becomes of people's text.
type Mode int

const (
	// Keep merges a section that has a stamp, and refuses one that has none.
	Keep Mode = iota
	// Replace overwrites the section.
	Replace
	// Adopt is Keep, except that a section with no stamp counts as people's version of the fresh one.
	Adopt
)

// Result is a merged section.
type Result struct {
	Fresh
	// Text is all below the title, with the stamp. It is the stored body if that is to stay as it is.
	Text     string
	Warnings []error
	// IsAdopted is set if it took over a text that the file did not have.
	IsAdopted bool

	// unedited are the blocks that it would have if people had changed nothing.
	unedited []*Block
}

// Merge returns the section that is to be stored. An empty one is filled.
func Merge(stored Stored, fresh Fresh, mode Mode) (Result, error) {
	s, err := readSides(stored, fresh)
	if err != nil {
		return Result{}, err
	}
	r := Result{Fresh: fresh, Text: stored.Body, unedited: s.fresh.Below(), IsAdopted: mode == Adopt && stored.Body != ""}
	isTitleOurs := firstSum(stored.Title) == s.stamp.title && s.stamp.root != nil || stored.Title == "" && !s.stamp.Exists()
	if !isTitleOurs || firstSum(stored.Title) == firstSum(fresh.Title) {
		r.Title = stored.Title
	}
	isCurrent := sameBlocks(s.file, s.fresh)
	isEmpty := len(s.file.Children) == 0 && !s.stamp.Exists()
	switch {
	case isCurrent && s.stamp.root == nil && stored.Title+stored.Body != "" && mode != Adopt:
		return r, nil // a stamp alone is not worth a change to the file
	case !s.stamp.Exists() && !isEmpty && mode == Keep:
		return Result{}, fmt.Errorf("%w, and it is not what gatelog would write:\n%s", ErrNoStamp, difference(stored, fresh))
	}
	s.addDropped(fresh)
	var stamp string
	if s.stamp.Exists() && mode != Replace {
		s.match(fresh.Groups)
		m := newMerger(s, fresh)
		stamp, r.Warnings = m.run()
		r.Lines = m.lines()
	} else {
		stamp = newStamp(fresh, s.fresh.Below(), nil)
		if !isEmpty && (isCurrent || mode == Adopt) {
			r.Lines = Lines(strings.TrimRight(WithoutStamp(stored.Body), "\n") + "\n")
		}
	}
	// People may have typed below the stamp, which need not move for that.
	if !slices.Equal(filled(r.Body()), filled(WithoutStamp(stored.Body))) || !strings.Contains(stored.Body, strings.TrimSpace(stamp)) {
		r.Text = r.Body() + "\n" + stamp
	}
	return r, nil
}

// filled returns the lines that are not blank.
func filled(text string) []string { return slices.DeleteFunc(strings.Split(text, "\n"), isBlank) }

func firstSum(text string) checksum {
	if root := parse(Lines(text), false); len(root.Children) > 0 {
		return root.Children[0].sum
	}
	return checksum{}
}

func difference(stored Stored, fresh Fresh) string {
	// The blank lines give the difference the line numbers of the file.
	above := strings.Repeat("\n", stored.Above)
	return strings.TrimRight(udiff.Unified("stored", "generated", above+WithoutStamp(stored.Body), above+fresh.Body()), "\n")
}

// newStamp returns the line for some blocks. standIn gives the one among them that replaces another.
func newStamp(fresh Fresh, blocks []*Block, standIn map[*Block]*Block) string {
	// Absent blocks come last, so that the others have the first pick of partners.
	isAbsent := func(b *Block) bool { return b.absent }
	isPresent := func(b *Block) bool { return !b.absent }
	blocks = slices.Concat(slices.DeleteFunc(slices.Clone(blocks), isAbsent), slices.DeleteFunc(blocks, isPresent))
	positions := map[*Block]int{}
	for i, b := range blocks {
		positions[b] = i + 1
	}
	return Stamp{Date: fresh.Date, title: firstSum(fresh.Title), blocks: blocks}.encode(func(b *Block) int {
		return cmp.Or(positions[b.Parent], positions[standIn[b.Parent]]) - 1
	})
}
