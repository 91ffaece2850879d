package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/inert"
)

// Markdown renders a report in at most limit bytes, the worst findings first.
// preview, if any, is a changelog entry to show below them.
func Markdown(r Report, preview string, limit int) string {
	const reserve = 200 // for saying what was left out
	out := fmt.Sprintf("### gatelog: %s\n\n", Tally(r.Findings))
	findings := slices.Clone(r.Findings)
	slices.SortStableFunc(findings, func(a, b Finding) int { return b.Severity.rank() - a.Severity.rank() })
	for i, f := range findings {
		item := fmt.Sprintf("- **%s** %s", f.Severity, inert.Code(f.Rule))
		if f.File != "" {
			item += " " + inert.Code(fmt.Sprintf("%s:%d", f.File, f.Line))
		}
		item += ": " + inert.Markdown(inert.Line(f.Message))
		if f.Detail != "" {
			item += strings.ReplaceAll("\n"+inert.CodeBlock("", f.Detail), "\n", "\n  ")
		}
		if len(out)+len(item)+reserve > limit {
			out += fmt.Sprintf("- … and %d more, in the job's log.\n", len(findings)-i)
			break
		}
		out += item + "\n"
	}
	var parts []string
	for _, skip := range r.Skipped {
		parts = append(parts, fmt.Sprintf("\nSkipped %s: %s.\n", inert.Code(skip.Rule), skip.Reason))
	}
	if preview != "" {
		parts = append(parts, "\nThe changelog will say:\n\n> "+strings.ReplaceAll(strings.TrimSpace(preview), "\n", "\n> ")+"\n")
	}
	for _, part := range parts {
		if len(out)+len(part)+reserve > limit {
			return out + "\nThe rest is too long to show here. It is in the job's log.\n"
		}
		out += part
	}
	return out
}
