package versions

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Position is where a change stands among the versions of gates. Either is zero if it is not known.
type Position struct {
	// Building is the minor version in development.
	Building featuregates.Version
	// Released is the last minor version that was out, or had branched off, before the change.
	Released featuregates.Version
	// IsGuess is set where the tags skip minor versions, as calendar versions do, so that the next cannot be known.
	IsGuess bool
	// Advice says how Building can be made known, if it is not.
	Advice string
}

// GateVersion returns the version that a line of releases has among some gates.
func (s *Scheme) GateVersion(number tagname.Line, gates featuregates.Registry) featuregates.Version {
	return cmp.Or(place{building: number}.forGates(gates, s.settings.GateMajor).Building, number.Literally())
}

// Typed is GateVersion for a number from the user, who may count as the gates do, or as the tags do.
func (s *Scheme) Typed(number tagname.Line, gates featuregates.Registry) featuregates.Version {
	if number.IsZero() || newestEntry(gates).Major() == number.Major {
		return number.Literally()
	}
	return s.GateVersion(number, gates)
}

// Numbering returns GateVersion for all of a project's lines. The newest line
// decides how, since the gates of older ones may carry no versions.
func (s *Scheme) Numbering(newest tagname.Line, gates featuregates.Registry) func(tagname.Line) featuregates.Version {
	major := s.GateVersion(newest, gates).Major()
	return func(number tagname.Line) featuregates.Version {
		if number.Major == newest.Major {
			return withMajor(number, major)
		}
		return number.Literally()
	}
}

// FirstReleases returns the first release of each minor version, oldest first.
func (s *Scheme) FirstReleases() ([]Tag, error) {
	timeline, err := s.timelineOfHead()
	if err != nil {
		return nil, err
	}
	return timeline.Minors(), nil
}

// FirstReleaseOf returns the tag with which a version of some gates came out.
func (s *Scheme) FirstReleaseOf(version featuregates.Version, gates featuregates.Registry) (Tag, bool) {
	tags, _ := s.FirstReleases() // with none, there is no such tag
	if tags == nil {
		return Tag{}, false
	}
	gateVersion := s.Numbering(tags[len(tags)-1].Line(), gates)
	return last(tags, func(tag Tag) bool { return gateVersion(tag.Line()) == version })
}

// forGates translates the lines of tags into the versions of gates. A major
// version from the config settles it. Otherwise they are taken to be the same,
// or else tag 0.N to be gate version 1.N, as in Kubernetes' staging
// repositories. If the gates fit neither, the position is unknown.
func (p place) forGates(gates featuregates.Registry, major *uint) Position {
	if major != nil {
		return Position{Building: withMajor(p.building, *major), Released: withMajor(p.released, *major)}
	}
	if p.building.IsZero() || fits(gates, append([]tagname.Line{p.building}, p.known...)) {
		return Position{Building: p.building.Literally(), Released: p.released.Literally()}
	}
	if p.building.Major == 0 && fits(gates, []tagname.Line{tagname.NewLine(1, p.building.Minor)}) {
		return p.forGates(gates, new(uint(1)))
	}
	return Position{}
}

func withMajor(number tagname.Line, major uint) featuregates.Version {
	if number.IsZero() {
		return featuregates.Version{}
	}
	return featuregates.MajorMinor(major, number.Minor)
}

// forRelease is the position of work on a version that the user named. What
// the tags say was released still counts, if it fits that version.
func (p Position) forRelease(building featuregates.Version) Position {
	if p.Building != building || p.Released.IsZero() {
		p.Released = building.AddMinor(-1)
	}
	p.Building, p.IsGuess = building, false
	return p
}

// lead is how far ahead of the tags an entry can be and still be a slip or a
// plan, rather than another project's numbering.
const lead = 5

// fits reports whether most entries are for versions that one of the lines has reached.
func fits(gates featuregates.Registry, lines []tagname.Line) bool {
	var reached, unreached int
	for _, gate := range gates.Gates {
		for _, spec := range gate.Specs {
			reaches := func(l tagname.Line) bool {
				return l.Major == spec.Version.Major() && spec.Version.Minor() <= l.Minor+lead
			}
			switch {
			case spec.Version.Minor() == 0: // no version, or the entry for before the gate existed
			case slices.ContainsFunc(lines, reaches):
				reached++
			default:
				unreached++
			}
		}
	}
	return reached >= unreached
}

func newestEntry(gates featuregates.Registry) featuregates.Version {
	var newest featuregates.Version
	for _, gate := range gates.Gates {
		for _, spec := range gate.Specs {
			if spec.Version.Minor() > 0 && newest.Before(spec.Version) {
				newest = spec.Version
			}
		}
	}
	return newest
}

// Maintenance returns the commits of the last release of a version of some gates, and of its release branch.
func (s *Scheme) Maintenance(version featuregates.Version, gates featuregates.Registry) []string {
	first, isReleased := s.FirstReleaseOf(version, gates)
	timeline, err := s.timelineOfHead()
	if !isReleased || err != nil {
		return nil
	}
	patch, _ := last(timeline.line(first.Line()), Tag.isFinal)
	commits := []string{patch.Commit}
	branches, _ := s.repo.Branches() // with none, the tags must tell
	for _, branch := range branches {
		number, isSure := timeline.parseOwn(branch.Name)
		isOfLine := number == first.Line() || number.Literally() == version
		// A name that may be a topic's does not count, or the change could vouch for itself.
		if isOfLine && isSure {
			commits = append(commits, branch.Commit)
		}
	}
	return slices.Compact(commits)
}
