package versions

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// ErrNoReleases means that a job needs release tags, and there are none.
var ErrNoReleases = errors.New("there are no release tags")

// Releases are the tags that get a section in a whole changelog.
type Releases struct {
	// Names are newest first.
	Names []string
	// Strays are the old tags that merely sort high, and are left out.
	Strays []string
}

// Releases lists the releases of every branch after FROM and up to TO, where
// the query has those, and its own release if that has no tag yet. A pre-release
// counts only until its final release is out, unless all of them are asked for.
func (s *Scheme) Releases(q Query, prereleases bool) (Releases, error) {
	from, to, err := splitRange(q.Range)
	if err != nil {
		return Releases{}, err
	}
	s = s.ofRange(from, to, q.Release)
	t, err := s.timelineOfHead()
	if err != nil {
		return Releases{}, err
	}
	isWithin, err := t.bounds(from, to)
	if err != nil {
		return Releases{}, err
	}
	var releases Releases
	if q.Release != "" && !t.isTagged(q.Release) {
		releases.Names = append(releases.Names, q.Release)
	}
	for _, l := range slices.Backward(t.all) {
		for _, tag := range slices.Backward(l) {
			switch named, _ := t.find(tag.Version); {
			case tag.isMarker, named.Name != tag.Name, !isWithin(tag), !prereleases && l.supersedes(tag):
			case t.isStray(l):
				releases.Strays = append(releases.Strays, tag.Name)
			default:
				releases.Names = append(releases.Names, tag.Name)
			}
		}
	}
	if releases.Names != nil {
		return releases, nil
	}
	if err := s.CheckPrefix(); err != nil {
		return Releases{}, err
	}
	return Releases{}, ErrNoReleases
}

func (t *Timeline) isTagged(name string) bool {
	_, version := tagname.SplitShort(name)
	if version == nil {
		return false
	}
	_, found := t.find(version)
	return found
}

// isStray reports whether a released line is outside the run of lines.
func (t *Timeline) isStray(l line) bool {
	return l.isReleased() && !slices.ContainsFunc(t.lines, func(kept line) bool { return kept.number() == l.number() })
}

// supersedes reports whether the tag is a pre-release, and the line has the release that it led to.
func (l line) supersedes(tag Tag) bool {
	isItsRelease := func(other Tag) bool { return other.isFinal() && other.Version.Patch() >= tag.Version.Patch() }
	return !tag.isFinal() && slices.ContainsFunc(l, isItsRelease)
}

// bounds returns a test for the versions above from, up to to. Either may be empty.
func (t *Timeline) bounds(from, to string) (func(Tag) bool, error) {
	for _, end := range []string{from, to} {
		if end != "" && !t.isTagged(end) {
			return nil, fmt.Errorf("%s is not the tag of a release; give a range of tags such as v1.0.0..v2.0.0, where either end may be left out", end)
		}
	}
	_, low := tagname.SplitShort(from)
	_, high := tagname.SplitShort(to)
	return func(tag Tag) bool {
		return (low == nil || tagname.Compare(tag.Version, low) > 0) && (high == nil || tagname.Compare(tag.Version, high) <= 0)
	}, nil
}
