package gaterules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

// Check runs every rule that is on, and leaves out the findings that are waived.
func Check(facts Facts) lint.Report {
	in := newInput(facts)
	var checks []lint.Check[*input]
	for _, r := range in.rules() {
		checks = append(checks, lint.Check[*input]{Rule: r.Rule, Run: r.run})
	}
	report := lint.Run(checks, in, in.Config.Rules)
	findings, used := in.waive(report.Findings)

	judged := waiverFacts{input: in, used: used, complete: report.Complete}
	idle, _ := in.waive(lint.Run([]lint.Check[waiverFacts]{unusedWaiver}, judged, in.Config.Rules).Findings)

	report.Findings = withoutRepeats(slices.Concat(findings, idle))
	lint.AddWaysOut(report.Findings, func(gate string) string {
		d, _ := in.gates.find(gate)
		return d.File
	})
	lint.Sort(report.Findings)
	return report
}

// rules returns those that are on, and that have a base if they need one.
func (in *input) rules() []rule {
	return slices.DeleteFunc(all(), func(r rule) bool {
		return !lint.Severities(in.Config.Rules).Enabled(r.Rule) || r.againstBase && in.Base == nil
	})
}

// waive returns the findings that no waiver covers, and the waivers that covered the rest.
func (in *input) waive(findings []lint.Finding) (kept []lint.Finding, used map[decl.Waiver]bool) {
	used = map[decl.Waiver]bool{}
	for _, f := range findings {
		waived := in.isWaivedInFile(f)
		for _, waiver := range in.commentOn(f.Gate).Waivers() {
			if waiver.Rule == f.Rule && waiver.Reason != "" {
				used[waiver] = true
				waived = true
			}
		}
		if !waived {
			kept = append(kept, f)
		}
	}
	return kept, used
}

// waiversIn returns the waivers of a file that only mentions gates. In one that declares gates, a waiver belongs to a gate.
func (in *input) waiversIn(file string) []decl.Waiver {
	declares := func(d decl.Declaration) bool { return d.File == file || d.Home().Start.Filename == file }
	if in.Mentions == nil || slices.ContainsFunc(in.Head.Declarations, declares) {
		return nil
	}
	return in.Mentions.Waivers[file]
}

// isWaivedInFile reports whether a waiver of the file covers a finding. One whose reason names gates is for those alone.
func (in *input) isWaivedInFile(f lint.Finding) bool {
	return slices.ContainsFunc(in.waiversIn(f.File), func(w decl.Waiver) bool {
		words := strings.FieldsFunc(w.Reason, func(r rune) bool { return strings.ContainsRune(" ,.:;`", r) })
		return w.Rule == f.Rule && w.Reason != "" && (slices.Contains(words, f.Gate) || !slices.ContainsFunc(words, in.wasEverGate))
	})
}

// commentOn returns the comments on a gate, and on its declarations that could not be read.
func (in *input) commentOn(gate string) decl.Comment {
	d, _ := in.gates.find(gate)
	comment := slices.Clone(d.Comment)
	for _, problem := range in.Head.Problems {
		if problem.Gate == gate {
			comment = append(comment, problem.Comment...)
		}
	}
	return comment
}

// withoutRepeats drops the second of two like findings, as when two maps share a gate's constant.
func withoutRepeats(findings []lint.Finding) []lint.Finding {
	type identity struct {
		file, message string
		line          int
	}
	seen := map[identity]bool{}
	return slices.DeleteFunc(findings, func(f lint.Finding) bool {
		id := identity{file: f.File, message: f.Message, line: f.Line}
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}

// finding returns one about a gate, at a place.
func finding(gate string, at decl.Span, format string, args ...any) lint.Finding {
	f := lint.Finding{
		Gate:    gate,
		Message: fmt.Sprintf(format, args...),
		File:    at.Start.Filename,
		Line:    at.Start.Line,
		Column:  at.Start.Column,
	}
	if at.End.Line == at.Start.Line {
		f.EndColumn = at.End.Column
	}
	return f
}

// unknownVersion is why a rule that needs the version in development is skipped.
func (in *input) unknownVersion() string {
	return "the version in development is not known; " + cmp.Or(in.VersionAdvice, "pass --release")
}
