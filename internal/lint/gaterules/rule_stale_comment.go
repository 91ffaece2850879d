package gaterules

import (
	"fmt"
	"regexp"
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
		Doc:      "A stage line is one such as `beta: v1.5`. A line for a version after the one in development is a plan, and is not judged. Versions are compared only where the comment counts them as the entries do.",
	},
	run: func(in *input, pass *lint.Pass) {
		agree := slices.ContainsFunc(in.ownGates, hasAgreeingLine)
		for _, d := range in.declarations.own() {
			if at, fault := staleLine(d, in.Building, agree); fault != "" {
				pass.Report(finding(d.Name, at, "the comment on %s %s; bring it up to date", d.Name, fault))
			}
		}
	},
}

func hasAgreeingLine(d decl.Declaration) bool {
	return slices.ContainsFunc(d.Comment, func(line decl.Line) bool {
		stage, version, _ := line.Stage()
		return !version.IsZero() && hasEntry(d, stage, version)
	})
}

// countAlike tells a slip from another numbering, as where comments follow the project's tags and entries follow Kubernetes.
func countAlike(a, b featuregates.Version, someAgree bool) bool {
	const slip = 5 // minor versions
	return a.Major() == b.Major() && (someAgree || max(a.Minor(), b.Minor())-min(a.Minor(), b.Minor()) <= slip)
}

// staleLine is told whether the stage lines of any gate agree with its entries.
func staleLine(d decl.Declaration, building featuregates.Version, someAgree bool) (at decl.Span, fault string) {
	current, _ := newest(d)
	var highest featuregates.Stage
	var highestSince featuregates.Version
	for _, line := range d.Comment {
		stage, version, _ := line.Stage()
		isPlan := decl.StageRank(stage) > decl.StageRank(current.Stage) && (building.IsZero() || building.Before(version))
		if version.IsZero() || isPlan {
			continue
		}
		if reached := firstIn(d, stage); reached.Minor() > 0 && countAlike(reached, version, someAgree) && !hasEntry(d, stage, version) {
			return line.Span, fmt.Sprintf("says %s in %s, but its entries say %s", stage, version, reached)
		}
		isDemotion := stage == current.Stage && highestSince.Before(version)
		if decl.StageRank(stage) >= decl.StageRank(highest) || isDemotion {
			highest, highestSince, at = stage, version, line.Span
		}
	}
	// A deprecation is usually told in prose, and may be told of a gate at any stage.
	isDeprecation := current.Stage == featuregates.Deprecated || highest == featuregates.Deprecated
	if highest == "" || current.Stage == "" || highest == current.Stage || isDeprecation || tellsOf(d.Comment, current.Stage) {
		return at, ""
	}
	return at, fmt.Sprintf("ends at %s, but the gate is %s", highest, current.Stage)
}

// stageInPassing matches the end of "alpha: v1.1, beta: v1.2" and of "Graduated to beta in v1.2".
var stageInPassing = regexp.MustCompile(`(?i)\S.*\b(alpha|beta|ga|stable)(?::| in| since) v?\d+\.\d`)

func tellsOf(comment decl.Comment, stage featuregates.Stage) bool {
	return slices.ContainsFunc(comment, func(line decl.Line) bool {
		var told featuregates.Stage
		match := stageInPassing.FindStringSubmatch(line.Text)
		return match != nil && told.UnmarshalText([]byte(match[1])) == nil && told == stage
	})
}

func hasEntry(d decl.Declaration, stage featuregates.Stage, version featuregates.Version) bool {
	return slices.ContainsFunc(d.Specs, func(s featuregates.Spec) bool { return s.Stage == stage && s.Version == version })
}
