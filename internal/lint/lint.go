// Package lint holds what all of gatelog's rules share: the runner, findings,
// severities, fixes and the forms in which they are reported.
package lint

import (
	"cmp"
	"slices"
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

// Rule is what users are told of a check.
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
