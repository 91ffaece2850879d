package versions

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// A stray is a tag whose number is out of order, such as a v9.0.0 that somebody pushed by mistake years ago.
// It must not count as the newest release. History shows which tags are strays; without it, the gates have to.

// withoutStrays keeps the longest run of lines in which a higher version is
// also a later one. An old tag that merely sorts high falls outside it. A run
// through the nearest release wins, since that is how this branch counts now.
func (t *Timeline) withoutStrays() []line {
	lines := t.plausible
	nearest := t.nearestOf(lines)
	var fitting []line
	for i, l := range lines {
		if i < nearest && t.follows(lines[nearest], l) || i == nearest || i > nearest && t.follows(l, lines[nearest]) {
			fitting = append(fitting, l)
		}
	}
	// One low tag by itself is more likely a slip than a new numbering.
	if len(fitting) < 2 {
		return t.longestRun(lines)
	}
	return t.longestRun(fitting)
}

// withoutTypos drops a line such as the 1.18 of 1.8.14, 1.18.15 and 1.8.16: it
// skips numbers, and the line below it goes on as if it were not there.
func (t *Timeline) withoutTypos() []line {
	kept := slices.Clone(t.all[:1])
	for _, l := range t.all[1:] {
		below := kept[len(kept)-1]
		isInside := t.isOlder(below.anchor(), l[0]) && t.graph.Precedes(l[len(l)-1].Commit, below[len(below)-1].Commit)
		if !isInside || l.number() == after(below) {
			kept = append(kept, l)
		}
	}
	return kept
}

// nearestOf returns the index of the released line that shares most with the commit and is not ahead of it, or else 0.
func (t *Timeline) nearestOf(lines []line) int {
	nearest, most := 0, 0
	for i, l := range lines {
		if shared := t.shared(l.anchor()); l.isReleased() && !t.isAhead(l.anchor()) && shared > most {
			nearest, most = i, shared
		}
	}
	return nearest
}

// longestRun returns the most lines of which each follows the one before.
func (t *Timeline) longestRun(lines []line) []line {
	// The longest run that ends with line i has lengths[i] lines, and previous[i] is the one before that last.
	// best[i] is the end of the longest run among the lines up to i.
	lengths, previous, best := make([]int, len(lines)), make([]int, len(lines)), make([]int, len(lines))
	for i, l := range lines {
		for j := i - 1; j >= 0 && lengths[best[j]] >= lengths[i]; j-- {
			if lengths[j] >= lengths[i] && t.follows(l, lines[j]) {
				lengths[i], previous[i] = lengths[j], j
			}
		}
		lengths[i]++
		best[i] = i
		if i > 0 && lengths[best[i-1]] >= lengths[i] {
			best[i] = best[i-1]
		}
	}
	end := best[len(lines)-1]
	run := make([]line, lengths[end])
	for i := range slices.Backward(run) {
		run[i], end = lines[end], previous[end]
	}
	return run
}

// follows reports whether a higher line comes after a lower one. The lower may
// be the newer, if it was made on a branch that had split off before.
func (t *Timeline) follows(high, low line) bool {
	return !t.isOlder(high.anchor(), low.anchor()) || t.shared(high.anchor()) > t.shared(low.anchor())
}

// withoutStraysByName drops the highest lines where the gates' entries have nothing like their numbers.
func (s Settings) withoutStraysByName(lines []line, gates featuregates.Registry) []line {
	newest := newestEntry(gates)
	lines = withoutLeap(lines, newest)
	for len(lines) > 0 && !newest.IsZero() {
		building := s.positionAfter(lines, tagname.Line{}).forGates(gates, s).Building
		if !building.IsZero() && building.Major() == newest.Major() {
			break
		}
		major := lines[len(lines)-1].number().Major
		lines = slices.DeleteFunc(lines, func(l line) bool { return l.number().Major == major })
	}
	return lines
}

// withoutLeap drops a last, lone tag that is far ahead of the rest, unless a gate's entry is too.
func withoutLeap(lines []line, newestEntry featuregates.Version) []line {
	const longestStep = 20 // minor versions
	n := len(lines)
	if n < 2 || len(lines[n-1]) > 1 {
		return lines
	}
	before := lines[n-2].number()
	isFar := func(major, minor uint) bool {
		return major > before.Major+1 || major == before.Major && minor > before.Minor+longestStep
	}
	newest := lines[n-1].number()
	if isFar(newest.Major, newest.Minor) && !isFar(newestEntry.Major(), newestEntry.Minor()) {
		return withoutLeap(lines[:n-1], newestEntry)
	}
	return lines
}
