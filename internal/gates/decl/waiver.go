package decl

import (
	"regexp"
	"slices"
	"strings"
)

// waiverLine matches "gatelog:ignore rule-a,rule-b why". Its groups are the rules and the reason.
var waiverLine = regexp.MustCompile(`(?:^|\s|#|<!--)gatelog:ignore\b\s*(\S*)\s*(.*)`)

// commentEnd matches the end of a comment in HTML or in a template.
var commentEnd = regexp.MustCompile(`(?:-->|\*/).*`)

// Waiver is a "gatelog:ignore RULE reason" comment.
type Waiver struct {
	Rule, Reason string
	Span
}

// Waives reports whether the comment waives a rule, with a reason.
func (c Comment) Waives(rule string) bool {
	return slices.ContainsFunc(c.Waivers(), func(w Waiver) bool { return w.Rule == rule && w.Reason != "" })
}

// Waivers returns one waiver for each rule that the comment names.
func (c Comment) Waivers() []Waiver {
	var waivers []Waiver
	for _, line := range c {
		match := waiverLine.FindStringSubmatch(line.Text)
		if match == nil {
			continue
		}
		rules := strings.TrimRight(match[1], ":,")
		reason := strings.Trim(commentEnd.ReplaceAllString(match[2], ""), " -:/")
		for rule := range strings.SplitSeq(rules, ",") {
			waivers = append(waivers, Waiver{Rule: rule, Reason: reason, Span: line.Span})
		}
	}
	return waivers
}
