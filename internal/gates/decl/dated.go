package decl

import (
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
		stage, version, _ := line.Stage()
		isNew := !slices.ContainsFunc(dated, func(s featuregates.Spec) bool { return s.Stage == stage })
		if isNew && !version.IsZero() && StageRank(stage) <= StageRank(now.Stage) {
			dated = append(dated, featuregates.Spec{Version: version, Stage: stage, Default: now.Default && stage != featuregates.Alpha})
		}
	}
	slices.SortStableFunc(dated, func(a, b featuregates.Spec) int { return StageRank(a.Stage) - StageRank(b.Stage) })
	inOrder := slices.IsSortedFunc(dated, func(a, b featuregates.Spec) int { return a.Version.Compare(b.Version) })
	if dated == nil || !inOrder || dated[len(dated)-1].Stage != now.Stage {
		return d.Specs
	}
	now.Version = dated[len(dated)-1].Version
	// Of two stages in one release, users saw only the later.
	earlier := slices.DeleteFunc(dated[:len(dated)-1], func(s featuregates.Spec) bool { return s.Version == now.Version })
	return append(earlier, now)
}

// StageRank is higher for a later stage.
func StageRank(stage featuregates.Stage) int {
	return slices.Index([]featuregates.Stage{featuregates.Alpha, featuregates.Beta, featuregates.GA, featuregates.Deprecated}, stage)
}
