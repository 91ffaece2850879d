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
	const reserve = 200 // room for saying what was left out
	var out strings.Builder
	fits := func(text string) bool { return out.Len()+len(text)+reserve <= limit }

	fmt.Fprintf(&out, "### gatelog: %s\n\n", Tally(r.Findings))
	findings := slices.Clone(r.Findings)
	slices.SortStableFunc(findings, func(a, b Finding) int { return b.Severity.rank() - a.Severity.rank() })
	for i, f := range findings {
		item := f.markdownItem()
		if !fits(item) {
			fmt.Fprintf(&out, "- … and %d more, in the job's log.\n", len(findings)-i)
			break
		}
		out.WriteString(item + "\n")
	}
	for _, paragraph := range closingParagraphs(r.Skipped, preview) {
		if !fits(paragraph) {
			out.WriteString("\nThe rest is too long to show here. It is in the job's log.\n")
			break
		}
		out.WriteString(paragraph)
	}
	return out.String()
}

func (f Finding) markdownItem() string {
	item := fmt.Sprintf("- **%s** %s", f.Severity, inert.Code(f.Rule))
	if f.File != "" {
		item += " " + inert.Code(fmt.Sprintf("%s:%d", f.File, f.Line))
	}
	item += ": " + inert.Markdown(inert.Line(f.Message))
	if f.Detail != "" {
		item += "\n  " + strings.ReplaceAll(inert.CodeBlock("", f.Detail), "\n", "\n  ")
	}
	return item
}

// closingParagraphs returns what follows the findings: the rules that were skipped, then the preview.
func closingParagraphs(skipped []Skip, preview string) []string {
	var paragraphs []string
	for _, skip := range skipped {
		paragraphs = append(paragraphs, fmt.Sprintf("\nSkipped %s: %s.\n", inert.Code(skip.Rule), skip.Reason))
	}
	if preview != "" {
		quoted := "> " + strings.ReplaceAll(strings.TrimSpace(preview), "\n", "\n> ")
		paragraphs = append(paragraphs, "\nThe changelog will say:\n\n"+quoted+"\n")
	}
	return paragraphs
}
