package versions

import (
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Timeline is the releases of a scheme, seen from one commit.
type Timeline struct {
	// all has every tag of the scheme. plausible lacks the typos among those, and lines lacks all strays.
	all, plausible, lines []line
	head                  string
	settings              Settings
	graph                 *git.Graph
	// families are the tags of every scheme.
	families []Family
}

// holds reports whether the timeline's commit has the tag, or descends from it.
func (t *Timeline) holds(tag Tag) bool { return t.graph.Ancestry(t.head).Has(tag.Commit) }

// isAhead reports whether the tag is on a descendant of the timeline's commit.
func (t *Timeline) isAhead(tag Tag) bool { return t.graph.Precedes(t.head, tag.Commit) }

// shared counts the commits that a tag has in common with the timeline's.
func (t *Timeline) shared(tag Tag) int {
	return t.graph.Ancestry(t.head).Shared(t.graph.Ancestry(tag.Commit))
}

// line returns the tags of a minor version, or nil.
func (t *Timeline) line(number tagname.Line) line {
	if i := slices.IndexFunc(t.all, func(l line) bool { return l.number() == number }); i >= 0 {
		return t.all[i]
	}
	return nil
}

// atHead returns the highest release on the commit itself. A stray counts only if it is alone there.
func (t *Timeline) atHead() (Tag, bool) {
	isHere := func(tag Tag) bool { return tag.Commit == t.head && !tag.isMarker }
	if tag, ok := last(slices.Concat(t.lines...), isHere); ok {
		return tag, true
	}
	return last(slices.Concat(t.all...), isHere)
}

// find returns the tag of a version.
func (t *Timeline) find(version *semver.Version) (Tag, bool) {
	return last(t.line(tagname.LineOf(version)), func(tag Tag) bool { return tagname.Compare(tag.Version, version) == 0 })
}

// Minors returns the first release of each minor version, oldest first.
func (t *Timeline) Minors() []Tag {
	var minors []Tag
	for _, l := range t.lines {
		if l.isReleased() {
			minors = append(minors, l.anchor())
		}
	}
	return minors
}

// around returns the tags of a version's line that come before it, and those that come after.
func (t *Timeline) around(version *semver.Version) (before, after []Tag) {
	l := t.line(tagname.LineOf(version))
	at := slices.IndexFunc(l, func(tag Tag) bool { return tagname.Compare(tag.Version, version) == 0 })
	for i, tag := range l {
		switch order := tagname.Compare(tag.Version, version); {
		case order == 0:
		case at >= 0 && i < at, at < 0 && order < 0:
			before = append(before, tag)
		default:
			after = append(after, tag)
		}
	}
	return before, after
}

// Previous returns where the changelog of a version starts: at the release
// before it in its line, or else in the line before. A pre-release that is not
// cumulative starts at the pre-release before it.
func (t *Timeline) Previous(version *semver.Version, cumulative bool) (Tag, bool) {
	isStart := func(tag Tag) bool {
		leadsToSameRelease := version.Prerelease() != "" && tag.Version.Patch() == version.Patch()
		return tag.isFinal() || leadsToSameRelease && !cumulative && !tag.isMarker
	}
	before, _ := t.around(version)
	if tag, ok := last(before, isStart); ok {
		return tag, true
	}
	if l := t.lineBefore(version); l != nil {
		return t.startIn(l), true
	}
	return t.lastOfEarlierNumbering(version)
}

// lineBefore returns the last released line below a version, or nil.
func (t *Timeline) lineBefore(version *semver.Version) line {
	own, isTagged := t.find(version)
	var found line
	for _, l := range t.lines {
		if !l.isReleased() || !l.number().Before(tagname.LineOf(version)) {
			continue
		}
		// A 1.9 that came out after 2.0, from a branch of its own, does not move the start of 2.0.
		if found != nil && isTagged && t.isOlder(own, l.anchor()) && t.shared(l.anchor()) == t.shared(found.anchor()) {
			continue
		}
		found = l
	}
	return found
}

// startIn returns the release of a line at which the commit's changelog starts. That is v1.2.0,
// unless a patch such as v1.2.1 has already shipped some of the commits that came after it.
func (t *Timeline) startIn(l line) Tag {
	// Two branches that merge the same subtree share its commits, and have shipped nothing of each other's.
	own := t.graph.FirstParents(t.head)
	shipped := func(tag Tag) int { return own.Shared(t.graph.Ancestry(tag.Commit)) }
	start := l.anchor()
	for _, tag := range l {
		// A patch that descends from the line's first release is a start only if the commit descends from it too.
		isBeside := !t.graph.Precedes(l.anchor().Commit, tag.Commit)
		if tag.isFinal() && !t.isAhead(tag) && (t.holds(tag) || isBeside && shipped(tag) > shipped(start)) {
			start = tag
		}
	}
	return start
}

// lastOfEarlierNumbering returns the start for the first release after a project has begun again
// from a lower number. That takes at least two higher lines, since one alone is taken for a stray.
func (t *Timeline) lastOfEarlierNumbering(version *semver.Version) (Tag, bool) {
	var past []line
	for _, l := range t.all {
		if l.isReleased() && tagname.LineOf(version).Before(l.number()) && t.graph.Precedes(l.anchor().Commit, t.head) {
			past = append(past, l)
		}
	}
	if len(past) < 2 {
		return Tag{}, false
	}
	return t.startIn(past[len(past)-1]), true
}

// Latest returns where the changelog of an untagged commit starts: at the
// last release that it contains, or that branched off from it.
func (t *Timeline) Latest(branch string) (Tag, bool) {
	released := t.position(t.head, branch, false).released
	if released.IsZero() {
		return Tag{}, false
	}
	start := t.startIn(t.line(released))
	if git.IsTrunk(branch) || t.holds(start) {
		return start, true
	}
	// A branch that was cut at an old release owes nothing to the later ones.
	cut, found := last(slices.Concat(t.lines...), func(tag Tag) bool { return tag.isFinal() && t.holds(tag) })
	if found && t.shared(cut) >= t.shared(start) && t.maintained(branch).IsZero() {
		return cut, true
	}
	return start, true
}
