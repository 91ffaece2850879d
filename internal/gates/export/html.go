package export

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/htmlpage"
)

type gatesPage struct {
	// Versions are newest first.
	Versions []featuregates.Version
	Gates    []gateCard
}

type gateCard struct {
	featuregates.Gate
	Needs    []string
	Segments []htmlpage.Segment
}

func htmlPage(registry featuregates.Registry) ([]byte, error) {
	page := gatesPage{Versions: versionsOf(registry)}
	slices.Reverse(page.Versions)
	var newest featuregates.Version
	if len(page.Versions) > 0 {
		newest = page.Versions[0]
	}
	for _, gate := range registry.Gates {
		page.Gates = append(page.Gates, gateCard{
			Gate:     gate,
			Needs:    gate.DependsOn(featuregates.Version{}),
			Segments: htmlpage.Life(gate, registry.Releases, newest),
		})
	}
	return htmlpage.Render("gates.html.tmpl", page)
}

// versionsOf returns the releases, or else the versions of the entries with the gaps between them filled.
func versionsOf(registry featuregates.Registry) []featuregates.Version {
	if registry.Releases != nil {
		return slices.Clone(registry.Releases)
	}
	var named []featuregates.Version
	for _, gate := range registry.Gates {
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
