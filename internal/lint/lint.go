// Package lint holds what all of gatelog's rules share: findings, severities,
// fixes and the forms in which they are reported.
package lint

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Severity is how much a finding matters.
type Severity string

// The severities. A rule that is Off does not run.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
	Off     Severity = "off"
)

func (s Severity) rank() int { return slices.Index([]Severity{Note, Warning, Error}, s) }

// Rule describes a check. The package that owns it pairs it with a function.
type Rule struct {
	Name     string
	Severity Severity
	// Summary is one line, and Doc the rest, in Markdown.
	Summary, Doc string
}

// Severities are the config's, by the name of the rule.
type Severities map[string]string

// Enabled reports whether a rule runs.
func (s Severities) Enabled(rule Rule) bool {
	return s.Of(rule) != Off
}

// Of returns a rule's severity: the config's, or else its own.
func (s Severities) Of(rule Rule) Severity {
	return cmp.Or(Severity(s[rule.Name]), rule.Severity)
}

// Stamp gives a finding its rule and severity. The config has the last word,
// then the finding itself, then the rule.
func (s Severities) Stamp(rule Rule, f Finding) Finding {
	f.Rule, f.Severity = rule.Name, cmp.Or(Severity(s[rule.Name]), f.Severity, rule.Severity)
	return f
}

// Finding is one thing to act on.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Message says what is wrong, then what to do.
	Message string `json:"message"`
	Gate    string `json:"gate"`
	// PR is nil where no pull request is concerned.
	PR *int `json:"pr"`
	// File is empty for a finding about a pull request's description. Columns count bytes.
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndColumn int    `json:"-"`
	// Source is the text of the line.
	Source string `json:"-"`
	// Detail is text to show as it is: a corrected block, a diff.
	Detail string `json:"detail,omitempty"`
	Fix    []Edit `json:"-"`
}

// Sort orders findings by pull request and place.
func Sort(findings []Finding) {
	pr := func(f Finding) int { return *cmp.Or(f.PR, new(0)) }
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(pr(a)-pr(b), strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Rule, b.Rule))
	})
}

// Count returns how many findings have a severity.
func Count(findings []Finding, severity Severity) int {
	n := 0
	for _, f := range findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// Fails reports whether any finding is at or above a threshold. Nothing reaches an unknown one.
func Fails(findings []Finding, threshold Severity) bool {
	return threshold.rank() >= 0 && slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity.rank() >= threshold.rank() })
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
}

// SourceLine returns line n of text, counted from 1, or "" if there is none.
func SourceLine(text []byte, n int) string {
	for line := range bytes.Lines(text) {
		if n--; n == 0 {
			return string(bytes.TrimRight(line, "\r\n"))
		}
	}
	return ""
}

// MapLine returns where line n of one version of a file is in another.
func MapLine(from, to []byte, n int) int {
	lines := func(text []byte) int { return bytes.Count(text, []byte("\n")) }
	moved := n
	for _, edit := range udiff.Lines(string(from), string(to)) {
		if lines(from[:edit.End]) < n {
			moved += lines([]byte(edit.New)) - lines(from[edit.Start:edit.End])
		}
	}
	return max(moved, 1)
}
