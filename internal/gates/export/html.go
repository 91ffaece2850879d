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
	newest := append(slices.Clip(page.Versions), featuregates.Version{})[0]
	for _, gate := range registry.Gates {
		page.Gates = append(page.Gates, gateCard{Gate: gate, Needs: gate.DependsOn(featuregates.Version{}), Segments: htmlpage.Life(gate, registry.Releases, newest)})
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
	slices.SortFunc(named, featuregates.Version.Compare)
	const widestGap = 10 // past this, the earlier entry is a placeholder such as 1.0
	var versions []featuregates.Version
	for i, version := range slices.Compact(slices.DeleteFunc(named, featuregates.Version.IsZero)) {
		for i > 0 && versions[len(versions)-1].AddMinor(1).Before(version) && !versions[len(versions)-1].AddMinor(widestGap).Before(version) {
			versions = append(versions, versions[len(versions)-1].AddMinor(1))
		}
		versions = append(versions, version)
	}
	return versions
}
