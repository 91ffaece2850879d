package versions

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// tagPosition is where a change lies among the tags. Either line is zero if it is not known.
type tagPosition struct {
	// building is in development, and released was out, or had branched off, before the change.
	building, released tagname.Line
	// known is every line that has a tag.
	known []tagname.Line
}

// position finds the releases around the change from base, an ancestor, to the timeline's commit.
// branch is where the change lands. With beyond set, the change goes on past the
// commit, as uncommitted work does, so a tag on the commit is in its past.
func (t *Timeline) position(base, branch string, beyond bool) tagPosition {
	p := tagPosition{building: t.maintained(branch)}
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

// positionByNames returns the position of a change on the tip of a branch from the names of tags alone,
// for a clone that has no history.
func (s Settings) positionByNames(names []string, branch string, gates featuregates.Registry) tagPosition {
	var tags []git.Tag
	for _, name := range names {
		tags = append(tags, git.Tag{Name: name})
	}
	maintained, isSure := parseBranch(branch, s.Prefix)
	lines := groupLines(tags, s.Prefix)
	if !isSure && !slices.ContainsFunc(lines, func(l line) bool { return l.number() == maintained }) {
		maintained = tagname.Line{}
	}
	lines = s.withoutStraysByName(lines, gates)
	if len(lines) == 0 {
		return tagPosition{building: maintained}
	}
	return s.positionAfter(lines, maintained)
}

// positionAfter returns the position of the tip of a branch, given that all of the lines have been tagged.
func (s Settings) positionAfter(lines []line, maintained tagname.Line) tagPosition {
	newest := lines[len(lines)-1]
	p := tagPosition{building: cmp.Or(s.asTagged(maintained, newest.number()), after(newest))}
	for _, l := range lines {
		p.known = append(p.known, l.number())
		if l.isReleased() && !p.building.Before(l.number()) {
			p.released = l.number()
		}
	}
	return p
}
