package lint_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/internal/lint"
)

// check returns a rule that is a warning by default.
func check(name string, run func(facts string, pass *lint.Pass)) lint.Check[string] {
	return lint.Check[string]{Rule: lint.Rule{Name: name, Severity: lint.Warning}, Run: run}
}

func reports(f lint.Finding) func(string, *lint.Pass) {
	return func(_ string, pass *lint.Pass) { pass.Report(f) }
}

func TestRunChoosesASeverity(t *testing.T) {
	for name, c := range map[string]struct{ rule, finding, config, want lint.Severity }{
		"the rule's by default":                    {rule: lint.Warning, want: lint.Warning},
		"the finding's over the rule's":            {rule: lint.Warning, finding: lint.Error, want: lint.Error},
		"the config's over both":                   {rule: lint.Warning, finding: lint.Error, config: lint.Note, want: lint.Note},
		"the config's for one that is usually off": {rule: lint.Off, config: lint.Error, want: lint.Error},
	} {
		t.Run(name, func(t *testing.T) {
			only := check("only", reports(lint.Finding{Severity: c.finding}))
			only.Severity = c.rule
			report := lint.Run([]lint.Check[string]{only}, "", lint.Severities{"only": string(c.config)})
			if diff := cmp.Diff([]lint.Finding{{Rule: "only", Severity: c.want}}, report.Findings); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRunLeavesOutARuleThatIsOff(t *testing.T) {
	mustNotRun := func(string, *lint.Pass) { t.Error("a rule that is off ran") }
	byDefault := check("by-default", mustNotRun)
	byDefault.Severity = lint.Off
	report := lint.Run([]lint.Check[string]{byDefault, check("by-config", mustNotRun)}, "", lint.Severities{"by-config": "off"})
	if len(report.Complete) > 0 {
		t.Errorf("a rule that is off is accounted for: %v", report.Complete)
	}
}

func TestRunTellsOfASkipButNotOfAnAbstention(t *testing.T) {
	got := lint.Run([]lint.Check[string]{
		check("skips", func(_ string, pass *lint.Pass) { pass.Skip("there are no tags") }),
		check("abstains", func(facts string, pass *lint.Pass) {
			pass.Abstain()
			pass.Report(lint.Finding{Message: facts})
		}),
		check("judges", func(string, *lint.Pass) {}),
	}, "the facts", nil)
	want := lint.Report{
		Findings: []lint.Finding{{Rule: "abstains", Severity: lint.Warning, Message: "the facts"}},
		Skipped:  []lint.Skip{{Rule: "skips", Reason: "there are no tags"}},
		Complete: map[string]bool{"skips": false, "abstains": false, "judges": true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRunSortsByPullRequestThenPlaceThenRule(t *testing.T) {
	report := lint.Run([]lint.Check[string]{
		check("a-later-pull", reports(lint.Finding{PR: new(1), File: "a.go", Severity: lint.Error})),
		check("b-later-file", reports(lint.Finding{File: "b.go"})),
		check("c-later-line", reports(lint.Finding{File: "a.go", Line: 2})),
		check("d-later-column", reports(lint.Finding{File: "a.go", Line: 1, Column: 2})),
		check("f-later-rule", reports(lint.Finding{File: "a.go", Line: 1, Column: 1})),
		check("e-first", reports(lint.Finding{File: "a.go", Line: 1, Column: 1})),
	}, "", nil)
	var got []string
	for _, f := range report.Findings {
		got = append(got, f.Rule)
	}
	want := []string{"e-first", "f-later-rule", "d-later-column", "c-later-line", "b-later-file", "a-later-pull"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFailsAtOrAboveTheThreshold(t *testing.T) {
	warning := []lint.Finding{{Severity: lint.Warning}}
	for threshold, want := range map[lint.Severity]bool{lint.Note: true, lint.Warning: true, lint.Error: false, lint.Off: false} {
		if got := lint.Fails(warning, threshold); got != want {
			t.Errorf("a warning fails at %s: got %t, want %t", threshold, got, want)
		}
	}
}
