package learn

import "testing"

func TestTheChangeBehindAnEntry(t *testing.T) {
	changeWith := func(number int, summary string) *change {
		c := &change{capitalized: summary}
		c.PR, c.Summary = number, summary
		return c
	}
	for entry, want := range map[string]int{
		"- Fix the cache (#1)":          1,
		"- Fix the cache (#1, #2)":      1,
		"- Reworded by an editor (#2)":  2,
		"- Add a knob":                  2,
		"- Add a knob (#3)":             0,
		"- Written only in the release": 0,
	} {
		s := sample{changes: []*change{changeWith(1, "Fix the cache"), changeWith(2, "Add a knob")}}
		s.blocks = readBlocks(entry, readVocabulary())
		s.lineUp()
		got := 0
		if len(s.examples) > 0 {
			got = s.examples[0].change.PR
		}
		if got != want {
			t.Errorf("%q is taken for #%d, want #%d", entry, got, want)
		}
	}
}
