// Package lifeline turns a gate's entries into the stretches of releases that documentation shows.
package lifeline

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// Period is a run of releases in which a gate has one state.
type Period struct {
	featuregates.Spec
	// From and To are both included. To is zero if the period has not ended.
	// From is zero if the gate is unversioned.
	From, To featuregates.Version
}

// Contains reports whether a version lies in the period.
func (p Period) Contains(v featuregates.Version) bool {
	return !v.Before(p.From) && (p.To.IsZero() || !p.To.Before(v))
}

// Start says when the period began, which may be "1.26 or earlier".
func (p Period) Start() string {
	if p.From == p.Version {
		return p.Since()
	}
	return p.From.String()
}

// Periods returns a gate's life in order. The releases, which may be nil, tell
// which release precedes a new major version.
func Periods(gate featuregates.Gate, releases []featuregates.Version) []Period {
	var periods []Period
	lastIsOpen := false
	for _, version := range turningPoints(gate) {
		spec, exists := gate.At(version)
		if lastIsOpen {
			last := &periods[len(periods)-1]
			if exists && spec.SameState(last.Spec) {
				continue
			}
			last.To = ReleaseBefore(version, last.From, releases)
		}
		if exists {
			periods = append(periods, Period{Spec: spec, From: version})
		}
		lastIsOpen = exists
	}
	return periods
}

// Backdated returns the periods before a gate came, of which its earlier entries tell.
func Backdated(gate featuregates.Gate, releases []featuregates.Version) []Period {
	if len(gate.Absent) == 0 || !gate.Absent[0].Since.IsZero() {
		return nil
	}
	return Periods(featuregates.Gate{Specs: gate.Specs, Removed: gate.Absent[0].Until}, releases)
}

// turningPoints returns, in order, the versions at which the gate's state may change.
func turningPoints(gate featuregates.Gate) []featuregates.Version {
	versions := []featuregates.Version{gate.Removed}
	for _, spec := range gate.Specs {
		// An entry that waits on a minimum compatibility version applies one release after it.
		versions = append(versions, spec.Version, spec.MinCompatibilityVersion.AddMinor(1))
	}
	for _, span := range gate.Absent {
		versions = append(versions, span.Since, span.Until)
	}
	versions = slices.DeleteFunc(versions, featuregates.Version.IsZero)
	if !gate.Versioned() {
		versions = append(versions, featuregates.Version{})
	}
	slices.SortFunc(versions, featuregates.Version.Compare)
	return versions
}

// ReleaseBefore returns the release that precedes version. For one such as 2.0
// only the list of releases can tell, and the result is no earlier than atLeast.
func ReleaseBefore(version, atLeast featuregates.Version, releases []featuregates.Version) featuregates.Version {
	if version.Minor() > 0 {
		return version.AddMinor(-1)
	}
	latest := atLeast
	for _, release := range releases {
		if release.Before(version) && latest.Before(release) {
			latest = release
		}
	}
	return latest
}
