package versions

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// ErrNoNext is wrapped in the error for tags from which no next version follows.
var ErrNoNext = errors.New("the changes cannot choose the next version")

// Changes counts what in a range calls for more than a patch. Major are the notes whose kinds call for a major version.
type Changes struct{ Features, Urgent, Gates, Major int }

// Choice is a version, and why it is the next.
type Choice struct {
	Version string
	// Step is "patch", "minor" or "major".
	Step   string
	Reason string
}

// Next is what the tags and the branches say of the next version.
type Next struct {
	// Lane names the component and the release branch, so that their drafts on GitHub can be told apart.
	Lane string

	timeline *Timeline
	// latest is the zero Tag before the first release.
	latest Tag
	// maintained is the line of a release branch, and zero on any other.
	maintained tagname.Line
	// opened is a pre-release that the commit holds, and whose final release is still to come.
	opened                                Tag
	cut                                   cut
	hasReleaseBranches, urgentRaisesMajor bool
}

func (s *Scheme) planNext(t *Timeline, latest Tag, cut cut, branch string) (*Next, error) {
	if dated, found := last(slices.Concat(t.lines...), isDate); found {
		return nil, fmt.Errorf("%s is a date, so %w", dated.Name, ErrNoNext)
	}
	if latest.Version != nil && tagname.HasFourNumbers(latest.Version) {
		return nil, fmt.Errorf("%s has four numbers, so %w", latest.Name, ErrNoNext)
	}
	branches, err := s.repo.Branches()
	if err != nil {
		return nil, err
	}
	n := &Next{
		timeline:           t,
		latest:             latest,
		cut:                cut,
		maintained:         t.maintained(branch),
		hasReleaseBranches: t.hasReleaseBranches(branches),
		urgentRaisesMajor:  s.settings.UrgentRaisesMajor,
	}
	if n.maintained.IsZero() && !git.IsTrunk(branch) {
		n.maintained = t.maintainedByAncestry()
	}
	if n.maintained.IsZero() && latest.Version != nil && t.isOvertaken(latest.Line()) {
		n.maintained = latest.Line()
	}
	n.Lane = strings.TrimSuffix(t.settings.Prefix, "v") + n.maintained.String()
	n.opened, _ = last(slices.Concat(t.lines...), func(tag Tag) bool {
		isLater := latest.Version == nil || tagname.Compare(tag.Version, latest.Version) > 0
		return isLater && !tag.isFinal() && t.holds(tag)
	})
	return n, nil
}

// isOvertaken reports whether the minor version after a line is out, from another branch.
func (t *Timeline) isOvertaken(number tagname.Line) bool {
	next := t.line(tagname.NewLine(number.Major, number.Minor+1))
	return next != nil && next.isReleased() && !t.isAhead(next.anchor())
}

// isDate reports whether a version starts with a year, or has a month such as 04.
func isDate(tag Tag) bool {
	version := tag.Version
	const year = 1900
	numbers := strings.Split(version.Original(), ".")
	return version.Major() > year || len(numbers[1]) > 1 && numbers[1][0] == '0'
}

// Choose returns the version that some changes call for.
func (n *Next) Choose(changes Changes) Choice {
	version, reason := n.choose(changes)
	if n.maintained.IsZero() && n.opened.Version != nil && version.LessThan(n.opened.Version) {
		begun := n.opened.Version
		version = semver.New(begun.Major(), begun.Minor(), begun.Patch(), "", "")
		reason = n.opened.Name + " has begun it"
	}
	number := version.String()
	if n.latest.Version != nil && isShort(n.latest) {
		number = strings.TrimSuffix(number, ".0")
	}
	sample := n.latest
	if sample.Version == nil {
		sample = n.opened
	}
	return Choice{Version: n.timeline.spell(number, sample, "v"), Step: stepTo(version), Reason: reason}
}

func (n *Next) choose(changes Changes) (version *semver.Version, reason string) {
	if !n.maintained.IsZero() {
		return n.nextIn(n.maintained), "this branch maintains " + n.maintained.String()
	}
	if n.latest.Version == nil {
		return semver.New(0, 1, 0, "", ""), "there is no earlier release"
	}
	latest := n.latest.Line()
	if !n.cut.line.IsZero() {
		latest = n.cut.line
	}
	minor := n.nextIn(tagname.NewLine(latest.Major, latest.Minor+1))
	switch {
	case changes.Major > 0:
		return n.nextIn(tagname.NewLine(latest.Major+1, 0)), "the range has " + english.Count(changes.Major, "note") + " of a kind that calls for it"
	case changes.Urgent > 0 && n.urgentRaisesMajor:
		return n.nextIn(tagname.NewLine(latest.Major+1, 0)), "the range has " + Changes{Urgent: changes.Urgent}.String()
	case !n.cut.line.IsZero():
		return minor, fmt.Sprintf("%s is being finished on a branch of its own", n.cut.line)
	case changes != Changes{}:
		return minor, "the range has " + changes.String()
	case n.hasReleaseBranches:
		return minor, "patches are made on release branches, and this is none"
	case isShort(n.latest):
		return minor, "the tags have no number for a patch"
	}
	return n.nextIn(latest), "the range has no feature, urgent note or gate change"
}

// nextIn returns the first version of a line that comes after all of its releases.
func (n *Next) nextIn(number tagname.Line) *semver.Version {
	var patch uint64
	for _, tag := range n.timeline.line(number) {
		if tag.isFinal() {
			patch = max(patch, tag.Version.Patch()+1)
		}
	}
	return semver.New(uint64(number.Major), uint64(number.Minor), patch, "", "")
}

func stepTo(version *semver.Version) string {
	switch {
	case version.Patch() > 0:
		return "patch"
	case version.Minor() > 0:
		return "minor"
	}
	return "major"
}

func (c Changes) String() string {
	var parts []string
	add := func(count int, noun string) {
		if count > 0 {
			parts = append(parts, english.Count(count, noun))
		}
	}
	add(c.Features, "feature")
	add(c.Urgent, "urgent note")
	add(c.Gates, "gate change")
	return english.List(parts)
}
