package versions

import "slices"

// withoutStrays keeps the longest run of lines in which a higher version is
// also a later one. An old tag that merely sorts high falls outside it. A run
// through the nearest release wins, since that is how this branch counts now.
func (t *Timeline) withoutStrays() []line {
	lines := t.withoutTypos()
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

func (t *Timeline) longestRun(lines []line) []line {
	// runs[i] is the longest run that ends with line i.
	runs := make([][]line, len(lines))
	var longest []line
	for i, l := range lines {
		for _, run := range runs[:i] {
			if len(run) > len(runs[i]) && t.follows(l, run[len(run)-1]) {
				runs[i] = run
			}
		}
		runs[i] = append(slices.Clip(runs[i]), l)
		if len(runs[i]) > len(longest) {
			longest = runs[i]
		}
	}
	return longest
}

// follows reports whether a higher line comes after a lower one. The lower may
// be the newer, if it was made on a branch that had split off before.
func (t *Timeline) follows(high, low line) bool {
	return !t.isOlder(high.anchor(), low.anchor()) || t.shared(high.anchor()) > t.shared(low.anchor())
}
