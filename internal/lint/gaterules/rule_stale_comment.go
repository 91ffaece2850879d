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
		Name: "stale-comment", Severity: lint.Warning,
		Summary: "The stage lines in a gate's comment disagree with its entries.",
		Doc:     "A stage line is one such as `beta: v1.5`. A line for a version after the one in development is a plan, and is not judged.",
	},
	run: func(p *pass) {
		for _, d := range live(p.tree.Declarations).own() {
			if at, fault := p.staleLine(d); fault != "" {
				p.reportf(d.Name, at, "the comment on %s %s; bring it up to date", d.Name, fault)
			}
		}
	},
}

func (p *pass) staleLine(d decl.Declaration) (at decl.Span, fault string) {
	order := []featuregates.Stage{featuregates.Alpha, featuregates.Beta, featuregates.GA, featuregates.Deprecated}
	current, _ := last(d)
	var highest featuregates.Stage
	for _, line := range d.Comment {
		stage, version, _ := line.Stage()
		isAhead := slices.Index(order, stage) > slices.Index(order, current.Stage)
		if version.IsZero() || isAhead && (p.Building.IsZero() || p.Building.Before(version)) {
			continue
		}
		if reached := firstIn(d, stage); reached.Minor() > 0 && reached != version && !slices.ContainsFunc(d.Specs, func(s featuregates.Spec) bool { return s.Stage == stage && s.Version == version }) {
			return line.Span, fmt.Sprintf("says %s in %s, but its entries say %s", stage, version, reached)
		}
		if slices.Index(order, stage) >= slices.Index(order, highest) {
			highest, at = stage, line.Span
		}
	}
	// A deprecation is usually told in prose, and may be told of a gate at any stage.
	if highest != "" && highest != current.Stage && current.Stage != featuregates.Deprecated && highest != featuregates.Deprecated {
		return at, fmt.Sprintf("ends at %s, but the gate is %s", highest, current.Stage)
	}
	return at, ""
}
