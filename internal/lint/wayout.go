package lint

import (
	"fmt"
	"strings"
)

// CommentMark returns what starts a comment in a file of gates.
func CommentMark(file string) string {
	if strings.HasSuffix(file, ".go") {
		return "//"
	}
	return "#"
}

// WaiverAdvice says how to waive a rule for a gate in some file.
func WaiverAdvice(rule, file string) string {
	return fmt.Sprintf(`waive it with "%s gatelog:ignore %s REASON" on the gate`, CommentMark(file), rule)
}

// AddWaysOut ends each error about a gate with what would let it through, unless it says so itself.
// A waiver needs a declaration to stand on. Where there is none, the way out is the rule's severity.
func AddWaysOut(findings []Finding, fileOf func(gate string) string) {
	for i, f := range findings {
		if f.Severity != Error || f.Gate == "" || strings.Contains(f.Message, "gatelog:ignore") {
			continue
		}
		wayOut := fmt.Sprintf(`set "rules: {%s: warning}"`, f.Rule)
		if file := fileOf(f.Gate); file != "" {
			wayOut = WaiverAdvice(f.Rule, file)
		}
		findings[i].WayOut = " (or " + wayOut + ")"
		findings[i].Message += findings[i].WayOut
	}
}

// Fault returns the message without its way out, and so the same at any severity.
func (f Finding) Fault() string { return strings.TrimSuffix(f.Message, f.WayOut) }
