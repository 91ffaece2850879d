package decl

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// Dated returns the entries of a gate with versions. For one that has none they come from its
// stage lines, such as "beta: v1.5", if there is one for the stage that it has now. The code gives
// the present state. An earlier stage is taken to have been off, except beta where the gate is on now.
func (d Declaration) Dated() []featuregates.Spec {
	if d.Versioned() || len(d.Specs) != 1 {
		return d.Specs
	}
	now := d.Specs[0]
	var dated []featuregates.Spec
	for _, line := range d.Comment {
		if stage, version, _ := line.Stage(); !version.IsZero() {
			dated = append(dated, featuregates.Spec{Version: version, Stage: stage, Default: now.Default && stage != featuregates.Alpha})
		}
	}
	slices.SortStableFunc(dated, func(a, b featuregates.Spec) int {
		return cmp.Or(a.Version.Compare(b.Version), StageRank(a.Stage)-StageRank(b.Stage))
	})
	dated = slices.CompactFunc(dated, func(a, b featuregates.Spec) bool { return a.Stage == b.Stage })
	for len(dated) > 0 && dated[len(dated)-1].Stage != now.Stage {
		dated = dated[:len(dated)-1] // it is a plan
	}
	if len(dated) == 0 {
		return d.Specs
	}
	now.Version = dated[len(dated)-1].Version
	// Of two stages in one release, users saw only the later.
	return append(slices.DeleteFunc(dated, func(s featuregates.Spec) bool { return s.Version == now.Version }), now)
}

// StageRank is higher for a later stage.
func StageRank(stage featuregates.Stage) int {
	return slices.Index([]featuregates.Stage{featuregates.Alpha, featuregates.Beta, featuregates.GA, featuregates.Deprecated}, stage)
}
