package lint

import (
	"cmp"
	"slices"
)

// Check is a rule, with the function that applies it to facts of type F. The
// function does no I/O: whoever runs it has gathered the facts beforehand.
type Check[F any] struct {
	Rule
	Run func(facts F, pass *Pass)
}

// Describe returns the rules of some checks.
func Describe[F any](checks []Check[F]) []Rule {
	rules := make([]Rule, len(checks))
	for i, check := range checks {
		rules[i] = check.Rule
	}
	return rules
}

// Pass collects what one rule finds.
type Pass struct {
	findings   []Finding
	skipReason string
	partial    bool
}

// Report records a finding. Its rule is filled in, and its severity unless it has one.
func (p *Pass) Report(f Finding) { p.findings = append(p.findings, f) }

// Abstain records that the rule lacked the facts to judge something. The user is not told.
func (p *Pass) Abstain() { p.partial = true }

// Skip is Abstain for facts that the user could supply, and so is told of.
func (p *Pass) Skip(reason string) {
	p.partial = true
	p.skipReason = reason
}

// Skip names a rule that could not run, or not in full.
type Skip struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

// Report is the result of a run.
type Report struct {
	Findings []Finding `json:"findings"`
	Skipped  []Skip    `json:"skipped"`
	// Complete holds the rules that ran, and judged everything.
	Complete map[string]bool `json:"-"`
}

// Add adds the findings and the skips of another report, except those that are there.
func (r *Report) Add(other Report) {
	had := slices.Clip(r.Findings)
	for _, f := range other.Findings {
		isSame := func(old Finding) bool { return old.File == f.File && old.Line == f.Line && old.Message == f.Message }
		if !slices.ContainsFunc(had, isSame) {
			r.Findings = append(r.Findings, f)
		}
	}
	Sort(r.Findings)
	for _, skip := range other.Skipped {
		if !slices.Contains(r.Skipped, skip) {
			r.Skipped = append(r.Skipped, skip)
		}
	}
}

// Run applies every check that is on, and returns the findings in order.
func Run[F any](checks []Check[F], facts F, severities Severities) Report {
	report := Report{Complete: map[string]bool{}}
	for _, check := range checks {
		if !severities.Enabled(check.Rule) {
			continue
		}
		var pass Pass
		check.Run(facts, &pass)
		for _, f := range pass.findings {
			f.Rule = check.Name
			// The config has the last word, then the finding itself, then the rule.
			f.Severity = cmp.Or(Severity(severities[check.Name]), f.Severity, check.Severity)
			report.Findings = append(report.Findings, f)
		}
		if pass.skipReason != "" {
			report.Skipped = append(report.Skipped, Skip{Rule: check.Name, Reason: pass.skipReason})
		}
		report.Complete[check.Name] = !pass.partial
	}
	Sort(report.Findings)
	return report
}
