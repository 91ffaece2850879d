package learn

import (
	"maps"
	"slices"

	"github.com/gatelog/gatelog/internal/text/stencil"
)

// weigh lets each release count for as much as all older ones together, unless it has only a few entries.
func weigh(samples []*sample) {
	const few = 3
	share := 1.0
	for _, s := range samples {
		if len(s.examples) > 0 {
			s.weight = share / float64(max(few, len(s.examples)))
			share /= 2
		}
	}
}

// withCurrentEntries returns the samples whose entries are written as the project writes them now. There is at least one.
func withCurrentEntries(samples []*sample) []*sample {
	outline := func(e *example) (stencil.Stencil, bool) {
		head, tail := e.outline()
		// A pull request has two addresses.
		return (head + tail).Replace("/issues/", "/pull/"), true
	}
	current := vote(examplesOf(samples), outline).winner
	shares := map[*sample]float64{}
	for _, e := range examplesOf(samples) {
		if own, _ := outline(e); own == current {
			shares[e.sample] += 1 / float64(len(e.sample.examples))
		}
	}
	// The others may be commits, or have no author.
	enough := slices.Max(slices.Collect(maps.Values(shares))) / 4
	return slices.DeleteFunc(slices.Clone(samples), func(s *sample) bool { return shares[s] < enough })
}

// withCurrentHeadings returns those of some samples that have the headings of the first, once those that were renamed have their new titles.
func withCurrentHeadings(samples []*sample) []*sample {
	alike := slices.DeleteFunc(slices.Clone(samples), func(s *sample) bool { return s.hasOtherHeadings(samples[0]) })
	followRenames(alike)
	return alike
}

// sections returns the headings that its entries are sorted under.
func (s *sample) sections() []*block {
	var headings []*block
	for _, e := range s.examples {
		if h := e.section(); h != nil && !slices.Contains(headings, h) {
			headings = append(headings, h)
		}
	}
	return headings
}

// hasOtherHeadings reports whether a release shares no section with a newer one, and has other names for several.
func (s *sample) hasOtherHeadings(newer *sample) bool {
	const several = 2
	theirs := newer.sections()
	isShared := func(h *block) bool {
		return slices.ContainsFunc(theirs, func(other *block) bool { return other.title == h.title })
	}
	isRenamed := func(h *block) bool {
		return h.meaning != "" && slices.ContainsFunc(theirs, func(other *block) bool { return other.meaning == h.meaning })
	}
	own := s.sections()
	return !slices.ContainsFunc(own, isShared) && count(own, isRenamed) >= several
}

// followRenames gives a section the title that the newest release has for its meaning, unless its own release has that title too.
func followRenames(samples []*sample) {
	titles := map[string]string{}
	for _, s := range samples {
		own := s.sections()
		for _, h := range own {
			title := titles[h.meaning]
			hasBoth := slices.ContainsFunc(own, func(other *block) bool { return other.title == title })
			switch {
			case h.meaning == "":
			case title == "":
				titles[h.meaning] = h.title
			case !hasBoth && count(own, func(other *block) bool { return other.meaning == h.meaning }) == 1 && h.meaning != rest:
				h.title = title
			}
		}
	}
}
