package merge

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// likeness returns a measure of how surely a block of the file is a rewording of a stamped one. Zero means that it is none,
// or cannot reach the least that is asked for. A stamp has no text, so the fresh block stands in for it.
func (s *sides) likeness() func(stamped, stored *Block, least float64) float64 {
	words := map[*Block][]string{}
	wordsOf := func(b *Block) []string {
		if words[b] == nil {
			uncredited := strings.ToLower(number.ReplaceAllString(" "+b.Text, " "))
			words[b] = slices.Compact(slices.Sorted(strings.FieldsFuncSeq(uncredited, isSeparator)))
			words[b] = slices.DeleteFunc(words[b], func(word string) bool { return word[0] == '@' || word == "-" })
		}
		return words[b]
	}
	share := func(a, b *Block) float64 {
		own, typed := wordsOf(a), wordsOf(b)
		shared := 0
		for _, word := range own {
			if slices.Contains(typed, word) {
				shared++
			}
		}
		return float64(2*shared) / float64(len(own)+len(typed)+1)
	}
	return func(stamped, stored *Block, least float64) float64 {
		fresh := s.inFresh.partner[stamped]
		if fresh == nil || fresh.absent {
			return 0
		}
		switch printed := len(stored.numbers); {
		case printed > 0 && slices.Equal(fresh.numbers, stored.numbers):
			return 2*sameNumbers + share(fresh, stored)
		case printed > 0 && printed < len(fresh.numbers) && slices.Equal(fresh.numbers[:printed], stored.numbers):
			return sameNumbers + share(fresh, stored) // the source has added a pull request
		case stored.printsPull || least >= sameNumbers:
			return 0
		}
		return share(fresh, stored)
	}
}

// The least likeness of two blocks that print the same numbers, and of two that have enough words in common.
const (
	sameNumbers = 1
	enoughWords = 1.0 / 3
)

func isSeparator(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '@' && r != '/' && r != '-'
}

// pairByLikeness links blocks under the same heading, the most alike first.
func (m *matching) pairByLikeness(least float64) {
	type candidate struct {
		stamped, other *Block
		likeness       float64
	}
	unpaired := map[*Block][]*Block{} // by parent
	for _, other := range m.others {
		if m.partner[other] == nil {
			unpaired[other.Parent] = append(unpaired[other.Parent], other)
		}
	}
	var candidates []candidate
	for _, stamped := range m.stamped {
		if m.likeness == nil || m.partner[stamped] != nil || stamped.absent || stamped.shape == heading {
			continue
		}
		for _, other := range unpaired[m.partner[stamped.Parent]] {
			if likeness := m.likeness(stamped, other, least); likeness >= least && other.shape == stamped.shape {
				candidates = append(candidates, candidate{stamped, other, likeness})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, c := range candidates {
		if m.partner[c.stamped] == nil && m.partner[c.other] == nil {
			m.link(c.stamped, c.other)
		}
	}
}
