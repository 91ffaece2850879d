package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// listing is one note of a pull request, as it is rendered now and as the draft has it.
// Grouped by SIG or area, a note has several entries in each.
type listing struct {
	// note is nil for an entry that a person added.
	note          *changelog.Note
	fresh, edited []placed
}

// matcher gives each entry of a pull request to the note that it is most like.
type matcher struct {
	listings []listing
	// byLabel says that a note is listed under each of its SIGs or areas.
	byLabel bool
	// copies is how often the template lists a note otherwise.
	copies int
}

func (d *draft) match(notes []changelog.Note, fresh, edited []placed) []listing {
	m := matcher{byLabel: slices.Contains(d.levels(), "sig") || slices.Contains(d.levels(), "area"), copies: max(1, len(fresh)/max(1, len(notes)))}
	for _, note := range notes {
		m.listings = append(m.listings, listing{note: &note})
	}
	m.assign(fresh, func(l *listing) *[]placed { return &l.fresh })
	m.assign(edited, func(l *listing) *[]placed { return &l.edited })
	return m.listings
}

// assign puts entries on one side of the listings. One that fits none starts a new listing.
func (m *matcher) assign(entries []placed, side func(*listing) *[]placed) {
	type pair struct {
		entry, listing int
		likeness       float64
	}
	var pairs []pair
	for i, e := range entries {
		for j, l := range m.listings {
			if l.note != nil {
				pairs = append(pairs, pair{entry: i, listing: j, likeness: likeness(e.entry.Text, l.note.Text)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.likeness, a.likeness) })
	assigned := make([]bool, len(entries))
	for _, p := range pairs {
		taken := side(&m.listings[p.listing])
		if !assigned[p.entry] && m.hasRoom(*taken, entries[p.entry]) {
			*taken = append(*taken, entries[p.entry])
			assigned[p.entry] = true
		}
	}
	for i, e := range entries {
		if assigned[i] {
			continue
		}
		at := slices.IndexFunc(m.listings, func(l listing) bool {
			return l.note == nil && hasText(*side(&l), e) && m.hasRoom(*side(&l), e)
		})
		if at < 0 {
			at = len(m.listings)
			m.listings = append(m.listings, listing{})
		}
		taken := side(&m.listings[at])
		*taken = append(*taken, e)
	}
}

// hasRoom reports whether a note that has some entries can have one more.
func (m *matcher) hasRoom(taken []placed, entry placed) bool {
	if !m.byLabel {
		return len(taken) < m.copies
	}
	return !slices.ContainsFunc(taken, func(other placed) bool { return other.isBeside(entry) || other.part != entry.part })
}

// levels returns what the notes are grouped by.
func (d *draft) levels() []string {
	return strings.Split(cmp.Or(d.style.GroupBy, d.project.Config.Changelog.GroupBy, "kind"), ",")
}

func (b placed) isBeside(other placed) bool { return b.Under == other.Under && b.Above == other.Above }

// likeness is the share of their words that two texts have in common.
func likeness(a, b string) float64 {
	const inFirst, inSecond = 1, 2
	words := map[string]int{}
	for word := range strings.FieldsSeq(strings.ToLower(a)) {
		words[word] |= inFirst
	}
	for word := range strings.FieldsSeq(strings.ToLower(b)) {
		words[word] |= inSecond
	}
	shared := 0
	for _, where := range words {
		if where == inFirst|inSecond {
			shared++
		}
	}
	return float64(shared) / float64(max(len(words), 1))
}
