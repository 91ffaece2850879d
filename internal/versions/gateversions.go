package versions

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// ForGates translates the versions of tags into those of the gates. A major
// version from the config settles it. Otherwise they are taken to be the same,
// or else tag 0.N to be gate version 1.N, as in Kubernetes' staging
// repositories. If the gates fit neither, the position is unknown.
func (p Position) ForGates(gates featuregates.Registry, major *uint) Position {
	if major != nil {
		return p.withMajor(*major)
	}
	if p.Building.IsZero() || p.fits(gates) {
		return p
	}
	if staging := p.withMajor(1); p.Building.Major() == 0 && staging.fits(gates) {
		return staging
	}
	return Position{}
}

// ForRelease is the position of work on a version that the user named. What
// the tags say was released still counts, if it fits that version.
func (p Position) ForRelease(building featuregates.Version) Position {
	if p.Building != building || p.Released.IsZero() {
		p.Released = building.AddMinor(-1)
	}
	p.Building = building
	return p
}

// GateVersion translates the version of one tag, as ForGates does.
func GateVersion(tag featuregates.Version, gates featuregates.Registry, major *uint) featuregates.Version {
	if mapped := (Position{Building: tag}).ForGates(gates, major).Building; !mapped.IsZero() {
		return mapped
	}
	return tag
}

func (p Position) withMajor(major uint) Position {
	change := func(v featuregates.Version) featuregates.Version {
		if v.IsZero() {
			return v
		}
		return featuregates.MajorMinor(major, v.Minor())
	}
	return Position{Building: change(p.Building), Released: change(p.Released)}
}

// fits reports whether most entries are for versions that the tags have reached.
func (p Position) fits(gates featuregates.Registry) bool {
	var reached, unreached int
	for _, gate := range gates.Gates {
		for _, spec := range gate.Specs {
			switch {
			case spec.Version.Minor() == 0: // no version, or the entry for before the gate existed
			case p.reaches(spec.Version):
				reached++
			default:
				unreached++
			}
		}
	}
	return reached >= unreached
}

func (p Position) reaches(version featuregates.Version) bool {
	isNear := func(tag featuregates.Version) bool {
		return tag.Major() == version.Major() && version.Minor() <= tag.Minor()+lead
	}
	return isNear(p.Building) || slices.ContainsFunc(p.known, isNear)
}

// lead is how far ahead of the tags an entry can be and still be a slip or a
// plan, rather than another project's numbering.
const lead = 5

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
