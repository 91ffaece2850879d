// Package lifeline turns a gate's entries into the stretches of releases that documentation shows.
package lifeline

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// Period is a run of releases in which a gate has one state.
type Period struct {
	featuregates.Spec
	// From and To are both included. To is zero if the period has not ended, and both if the gate is unversioned.
	From, To featuregates.Version
}

// Periods returns a gate's life in order. releases, if known, tell which release precedes a new major version.
func Periods(gate featuregates.Gate, releases []featuregates.Version) []Period {
	turns := []featuregates.Version{gate.Removed}
	for _, spec := range gate.Specs {
		turns = append(turns, spec.Version, spec.MinCompatibilityVersion.AddMinor(1))
	}
	for _, span := range gate.Absent {
		turns = append(turns, span.Since, span.Until)
	}
	turns = slices.DeleteFunc(turns, featuregates.Version.IsZero)
	if !gate.Versioned() {
		turns = append(turns, featuregates.Version{})
	}
	slices.SortFunc(turns, featuregates.Version.Compare)
	var periods []Period
	open := false
	for _, version := range turns {
		spec, exists := gate.At(version)
		if open && exists && spec.SameState(periods[len(periods)-1].Spec) {
			continue
		}
		if open {
			periods[len(periods)-1].To = releaseBefore(version, periods[len(periods)-1].From, releases)
		}
		if open = exists; exists {
			periods = append(periods, Period{Spec: spec, From: version})
		}
	}
	return periods
}

func releaseBefore(version, atLeast featuregates.Version, releases []featuregates.Version) featuregates.Version {
	if version.Minor() > 0 {
		return version.AddMinor(-1)
	}
	for _, release := range releases {
		if release.Before(version) && atLeast.Before(release) {
			atLeast = release
		}
	}
	return atLeast
}
