// Package noterules checks what pull requests say, against themselves and
// against the gates. Each rule_*.go file holds one rule.
package noterules

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/lint"
)

type rule = lint.Check[*input]

func all() []rule {
	return []rule{
		missingNote, malformedNote, brokenFragment, missingPrefix, missingKind, missingSIG, unknownLabel, deprecationNeedsNote,
		missingKEPLink, gateChangeUnnoted, gateMisnamed, gateClaim, noteStyle,
		ignoredNote, revertedNote, idleMap, staleMap, invalidConfig,
	}
}

// Rules describes every rule.
func Rules() []lint.Rule { return lint.Describe(all()) }

// Check runs every rule that is on, and leaves out the findings that a gate's comment waives.
func Check(facts Facts) []lint.Finding {
	in := newInput(facts)
	findings := slices.DeleteFunc(lint.Run(all(), in, facts.Config.Rules).Findings, func(f lint.Finding) bool {
		return in.declarations[f.Gate].Comment.Waives(f.Rule)
	})
	lint.AddWaysOut(findings, func(gate string) string { return in.declarations[gate].File })
	return findings
}

// eachPull makes a rule's Run from a function that looks at one pull request.
func eachPull(check func(in *input, pr *pull, pass *lint.Pass)) func(*input, *lint.Pass) {
	return func(in *input, pass *lint.Pass) {
		for _, pr := range in.pulls {
			check(in, pr, pass)
		}
	}
}

// finding returns one about a pull request. Number zero stands for one that is not open yet.
func finding(number int, format string, args ...any) lint.Finding {
	f := lint.Finding{Message: fmt.Sprintf(format, args...)}
	if number != 0 {
		f.PR = &number
	}
	return f
}

// eachAuthor is eachPull for a rule on what notes say, which holds for those of commits too.
func eachAuthor(check func(in *input, pr *pull, pass *lint.Pass)) func(*input, *lint.Pass) {
	return func(in *input, pass *lint.Pass) {
		for _, pr := range slices.Concat(in.pulls, in.commits) {
			check(in, pr, pass)
		}
	}
}

// finding returns one about the pull request, or else one that names the commit.
func (pr *pull) finding(format string, args ...any) lint.Finding {
	f := finding(pr.Number, format, args...)
	if ref := pr.Ref(); ref.Commit != "" {
		f.Message = "commit " + ref.String() + ": " + f.Message
	}
	return f
}
