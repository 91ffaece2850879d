package decl

import (
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// Promotion is a remark such as "GA in 0.18".
type Promotion struct {
	Stage   featuregates.Stage
	Version featuregates.Version
	Span
}

var (
	// promotion captures the stage and the version.
	promotion = regexp.MustCompile(`(?i)\b(beta|ga|stable)(?:\s+(?:is|planned|targeted|expected|scheduled))*\s+(?:in|by|for|at)\s+(?:release\s+|version\s+)?v?(\d+\.\d+)`)
	// notAPromotion matches the words before one that is in the past, denied or another project's.
	notAPromotion = regexp.MustCompile(`(?i)\b(?:was|were|been|became|went|not|never|kubernetes|k8s|upstream|which|that|needs?|requires?|depends|relies|uses)\b|n't\b`)
)

// PlannedPromotion returns the first that the gate has not had yet. Of several
// remarks on one stage the latest counts, since a plan is more often put off than brought forward.
func (d Declaration) PlannedPromotion() (planned Promotion, ok bool) {
	for _, line := range d.Comment {
		for _, at := range promotion.FindAllStringSubmatchIndex(line.Text, -1) {
			p := Promotion{Span: line.Part(at[0], at[1])}
			_ = p.Stage.UnmarshalText([]byte(line.Text[at[2]:at[3]])) // the pattern matches only stages
			p.Version, _ = featuregates.ParseVersion(line.Text[at[4]:at[5]])
			hasReached := func(s featuregates.Spec) bool { return s.Stage == "" || StageRank(s.Stage) >= StageRank(p.Stage) }
			if p.Version.IsZero() || slices.ContainsFunc(d.Specs, hasReached) || notAPromotion.MatchString(line.Text[:at[0]]) {
				continue
			}
			if !ok || StageRank(p.Stage) < StageRank(planned.Stage) || p.Stage == planned.Stage && planned.Version.Before(p.Version) {
				planned, ok = p, true
			}
		}
	}
	return planned, ok
}
