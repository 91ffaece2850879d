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
	return cmp.Or(tagPosition{building: number}.forGates(gates, s.settings).Building, number.Literally())
}

// Typed returns the gate version that a user means by a number, which may be a gate's (1.30) or a tag's (0.30).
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

// forGates translates the lines of tags into the versions of gates. Unless the config
// says otherwise, the same numbers are tried first. If the gates fit no numbering, the position is unknown.
func (p tagPosition) forGates(gates featuregates.Registry, settings Settings) Position {
	isConfigured := settings.GateMajor != nil
	if !isConfigured && (p.building.IsZero() || fits(gates, append([]tagname.Line{p.building}, p.known...))) {
		return Position{Building: p.building.Literally(), Released: p.released.Literally()}
	}
	major := settings.gateMajorOf(p.building)
	if !isConfigured && !fits(gates, []tagname.Line{tagname.NewLine(major, p.building.Minor)}) {
		return Position{}
	}
	return Position{Building: withMajor(p.building, major), Released: withMajor(p.released, major)}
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
	branches, _ := s.repo.Branches() // without branches, the tags alone decide
	for _, branch := range branches {
		number, isSure := timeline.parseOwn(branch.Name)
		isOfLine := number == first.Line() || number.Literally() == version
		// A branch such as "fix-release-1.2" may be the very change that is being checked, so it proves nothing.
		if isOfLine && isSure {
			commits = append(commits, branch.Commit)
		}
	}
	return slices.Compact(commits)
}
