package gaterules

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var staleComment = rule{
	Rule: lint.Rule{
		Name:     "stale-comment",
		Severity: lint.Warning,
		Summary:  "The stage lines in a gate's comment disagree with its entries.",
		Doc:      "A stage line is one such as `beta: v1.5`. A line for a version after the one in development is a plan, and is not judged.",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range live(in.Head.Declarations).own() {
			if at, fault := staleLine(d, in.Building); fault != "" {
				pass.Report(finding(d.Name, at, "the comment on %s %s; bring it up to date", d.Name, fault))
			}
		}
	},
}

func staleLine(d decl.Declaration, building featuregates.Version) (at decl.Span, fault string) {
	current, _ := newest(d)
	var highest featuregates.Stage
	for _, line := range d.Comment {
		stage, version, _ := line.Stage()
		isPlan := stageRank(stage) > stageRank(current.Stage) && (building.IsZero() || building.Before(version))
		if version.IsZero() || isPlan {
			continue
		}
		if reached := firstIn(d, stage); reached.Minor() > 0 && !hasEntry(d, stage, version) {
			return line.Span, fmt.Sprintf("says %s in %s, but its entries say %s", stage, version, reached)
		}
		if stageRank(stage) >= stageRank(highest) {
			highest, at = stage, line.Span
		}
	}
	// A deprecation is usually told in prose, and may be told of a gate at any stage.
	isDeprecation := current.Stage == featuregates.Deprecated || highest == featuregates.Deprecated
	if highest == "" || highest == current.Stage || isDeprecation {
		return at, ""
	}
	return at, fmt.Sprintf("ends at %s, but the gate is %s", highest, current.Stage)
}

func stageRank(stage featuregates.Stage) int {
	return slices.Index([]featuregates.Stage{featuregates.Alpha, featuregates.Beta, featuregates.GA, featuregates.Deprecated}, stage)
}

func hasEntry(d decl.Declaration, stage featuregates.Stage, version featuregates.Version) bool {
	return slices.ContainsFunc(d.Specs, func(s featuregates.Spec) bool { return s.Stage == stage && s.Version == version })
}
