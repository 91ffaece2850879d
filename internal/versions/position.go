package versions

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/git"
)

// Position is where a change stands among the releases. Either version is
// zero if the tags do not tell.
type Position struct {
	// Building is the minor version in development.
	Building featuregates.Version
	// Released is the last minor version that was out, or had branched off, before the change.
	Released featuregates.Version
	// known is every minor version that has a tag.
	known []featuregates.Version
}

var releaseBranch = regexp.MustCompile(`^(?:release[-/]v?|v|stable[-/])?(\d+\.\d+)(?:\.x)?$`)

// IsLasting reports whether a branch is one that changes land on, by its name.
func IsLasting(branch string) bool {
	return !maintained(branch).IsZero() || slices.Contains([]string{"main", "master", "trunk", "develop"}, branch)
}

// maintained returns the version in the name of a release branch, or zero for any other branch.
func maintained(branch string) featuregates.Version {
	var version featuregates.Version
	if match := releaseBranch.FindStringSubmatch(branch); match != nil {
		version, _ = featuregates.ParseVersion(match[1]) // zero if it is too large
	}
	return version
}

// Position places the change from base, an ancestor, to the timeline's commit.
// branch is where it lands. With beyond set, the change goes on past the
// commit, as uncommitted work does, so a tag on the commit is in its past.
func (t *Timeline) Position(base, branch string, beyond bool) Position {
	p := Position{Building: maintained(branch)}
	if t.lines == nil {
		return p
	}
	head := t.ancestry(t.head)
	if tag, ok := t.AtHead(); ok && !beyond {
		p.Building = tag.Minor()
	}
	if p.Building.IsZero() {
		p.Building = t.building(head, beyond)
	}
	for _, l := range t.lines {
		anchor := l.anchor()
		p.known = append(p.known, anchor.Minor())
		if !anchor.isFinal() || p.Building.Before(anchor.Minor()) || !beyond && t.isAhead(anchor) {
			continue
		}
		// A release that holds part of the change did not come before it.
		if !head.SharesBeyond(t.ancestry(anchor.Commit), t.ancestry(base)) {
			p.Released = anchor.Minor()
		}
	}
	return p
}

// isAhead reports whether the tag is on a descendant of the timeline's commit.
func (t *Timeline) isAhead(tag Tag) bool {
	return tag.Commit != t.head && t.ancestry(tag.Commit).Has(t.head)
}

func (t *Timeline) building(head git.Ancestry, beyond bool) featuregates.Version {
	// A commit that holds a release which the next line lacks is on that release's branch.
	for i := len(t.lines) - 1; i > 0 && !head.Has(t.lines[i].anchor().Commit); i-- {
		next := t.ancestry(t.lines[i].anchor().Commit)
		onlyHeadHas := func(tag Tag) bool { return tag.isFinal() && head.Has(tag.Commit) && !next.Has(tag.Commit) }
		if slices.ContainsFunc(t.lines[i-1], onlyHeadHas) {
			return t.lines[i-1][0].Minor()
		}
	}
	for _, l := range t.lines {
		if t.isAhead(l.anchor()) && !beyond {
			return l[0].Minor()
		}
	}
	return after(t.lines[len(t.lines)-1])
}

// after returns the version in development once a line is the newest.
func after(l line) featuregates.Version {
	if l.anchor().isFinal() {
		return l[0].Minor().AddMinor(1)
	}
	return l[0].Minor()
}

// PositionByNames places a change on the tip of branch from the names of tags
// alone, for a clone that has no history. Of the project's major versions it
// takes the one that its gates use.
func PositionByNames(names []string, prefix, branch string, gates featuregates.Registry) Position {
	var tags []git.Tag
	for _, name := range names {
		tags = append(tags, git.Tag{Name: name})
	}
	newest := newestEntry(gates)
	lines := withoutLeap(groupLines(tags, prefix))
	for len(lines) > 0 {
		position := positionAfter(lines, branch)
		mapped := position.ForGates(gates, nil).Building
		if newest.IsZero() || !mapped.IsZero() && mapped.Major() == newest.Major() {
			return position
		}
		// The gates do not use the highest major version, so try the one below.
		major := lines[len(lines)-1][0].Minor().Major()
		lines = slices.DeleteFunc(lines, func(l line) bool { return l[0].Minor().Major() == major })
	}
	return Position{Building: maintained(branch)}
}

// positionAfter places the tip of a branch, given that all of the lines have been tagged.
func positionAfter(lines []line, branch string) Position {
	p := Position{Building: cmp.Or(maintained(branch), after(lines[len(lines)-1]))}
	for _, l := range lines {
		p.known = append(p.known, l[0].Minor())
		if l.anchor().isFinal() && !p.Building.Before(l[0].Minor()) {
			p.Released = l[0].Minor()
		}
	}
	return p
}
