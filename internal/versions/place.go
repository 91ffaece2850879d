package versions

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// place is where a change stands among the tags. Either line is zero if they do not tell.
type place struct {
	// building is in development, and released was out, or had branched off, before the change.
	building, released tagname.Line
	// known is every line that has a tag.
	known []tagname.Line
}

// place places the change from base, an ancestor, to the timeline's commit.
// branch is where it lands. With beyond set, the change goes on past the
// commit, as uncommitted work does, so a tag on the commit is in its past.
func (t *Timeline) place(base, branch string, beyond bool) place {
	p := place{building: t.maintained(branch)}
	if t.lines == nil {
		return p
	}
	if tag, ok := t.atHead(); ok && !beyond {
		p.building = tag.Line()
	}
	if p.building.IsZero() {
		p.building = t.building(beyond)
	}
	head := t.graph.Ancestry(t.head)
	for _, l := range t.lines {
		p.known = append(p.known, l.number())
		if !l.isReleased() || p.building.Before(l.number()) || !beyond && t.isAhead(l.anchor()) {
			continue
		}
		// A release that holds part of the change did not come before it.
		if !head.SharesBeyond(t.graph.Ancestry(l.anchor().Commit), t.graph.Ancestry(base)) {
			p.released = l.number()
		}
	}
	return p
}

func (t *Timeline) building(beyond bool) tagname.Line {
	if number := t.maintainedByAncestry(); !number.IsZero() {
		return number
	}
	for _, l := range t.lines {
		if t.isAhead(l.anchor()) && !beyond {
			return l.number()
		}
	}
	return after(t.lines[len(t.lines)-1])
}

// maintainedByAncestry returns the line of a release that the commit holds and the next line lacks, or zero.
func (t *Timeline) maintainedByAncestry() tagname.Line {
	for i := len(t.lines) - 1; i > 0 && !t.holds(t.lines[i].anchor()); i-- {
		next := t.graph.Ancestry(t.lines[i].anchor().Commit)
		onlyHeadHas := func(tag Tag) bool { return tag.isFinal() && t.holds(tag) && !next.Has(tag.Commit) }
		if slices.ContainsFunc(t.lines[i-1], onlyHeadHas) {
			return t.lines[i-1].number()
		}
	}
	return tagname.Line{}
}

// after returns the line in development once l is the newest.
func after(l line) tagname.Line {
	number := l.number()
	if l.isReleased() {
		number.Minor++
	}
	return number
}

// placeByNames places a change on the tip of branch from the names of tags
// alone, for a clone that has no history. The gates tell which tags are strays.
func placeByNames(names []string, prefix, branch string, gates featuregates.Registry) place {
	var tags []git.Tag
	for _, name := range names {
		tags = append(tags, git.Tag{Name: name})
	}
	maintained, isSure := parseBranch(branch, prefix)
	lines := groupLines(tags, prefix)
	if !isSure && !slices.ContainsFunc(lines, func(l line) bool { return l.number() == maintained }) {
		maintained = tagname.Line{}
	}
	newest := newestEntry(gates)
	for lines = withoutLeap(lines, newest); len(lines) > 0; {
		p := placeAfter(lines, maintained)
		mapped := p.forGates(gates, nil).Building
		if newest.IsZero() || !mapped.IsZero() && mapped.Major() == newest.Major() {
			return p
		}
		// The gates do not use the highest major version, so try the one below.
		major := lines[len(lines)-1].number().Major
		lines = slices.DeleteFunc(lines, func(l line) bool { return l.number().Major == major })
	}
	return place{building: maintained}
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

// placeAfter places the tip of a branch, given that all of the lines have been tagged.
func placeAfter(lines []line, maintained tagname.Line) place {
	newest := lines[len(lines)-1]
	// Where the tags are v0.N, the branch may be named after the gates' 1.N.
	if maintained.Minor > 0 && newest.number().Major < maintained.Major {
		maintained.Major = newest.number().Major
	}
	p := place{building: cmp.Or(maintained, after(newest))}
	for _, l := range lines {
		p.known = append(p.known, l.number())
		if l.isReleased() && !p.building.Before(l.number()) {
			p.released = l.number()
		}
	}
	return p
}
