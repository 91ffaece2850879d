package htmlpage

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// Axis is the versions, oldest first, that every bar of a page is drawn over. Its columns count from 1.
type Axis []featuregates.Version

// MostLabels is how many versions fit side by side on a phone.
const MostLabels = 12

// NewAxis returns the versions that some gates name, and any others, with the gaps between them filled.
func NewAxis(gates []featuregates.Gate, others ...featuregates.Version) Axis {
	named := slices.Clone(others)
	for _, gate := range gates {
		for _, spec := range gate.Specs {
			named = append(named, spec.Version)
		}
		named = append(named, gate.Removed)
	}
	named = slices.DeleteFunc(named, featuregates.Version.IsZero)
	slices.SortFunc(named, featuregates.Version.Compare)
	return fillGaps(slices.Compact(named))
}

// fillGaps adds the minor releases that lie between sorted versions.
func fillGaps(sorted []featuregates.Version) []featuregates.Version {
	// A wider gap stays open, since the version before it is a placeholder such as 1.0.
	const widestGap = 10
	var filled []featuregates.Version
	for i, version := range sorted {
		filled = append(filled, version)
		if i+1 == len(sorted) {
			break
		}
		next := sorted[i+1]
		if version.AddMinor(widestGap).Before(next) {
			continue
		}
		for between := version.AddMinor(1); between.Before(next); between = between.AddMinor(1) {
			filled = append(filled, between)
		}
	}
	return filled
}

// Labels has a text for each column. Where they would not all fit, some are empty.
func (a Axis) Labels() []string {
	step := (len(a) + MostLabels - 1) / MostLabels
	labels := make([]string, len(a))
	for i := len(a) - 1; i >= 0; i -= step {
		labels[i] = a[i].String()
	}
	return labels
}

// Columns returns the first and the last column whose version passes a test, or 0 twice if none does.
func (a Axis) Columns(holds func(featuregates.Version) bool) (first, last int) {
	for i, version := range a {
		if !holds(version) {
			continue
		}
		if first == 0 {
			first = i + 1
		}
		last = i + 1
	}
	return first, last
}
