package collect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/english"
)

// Summary accounts for every commit of the range.
func (r *Result) Summary() string {
	commits, inPulls := r.History.Commits()
	pulls, noted := len(r.History.Merges), map[int]bool{}
	for _, note := range r.Notes {
		noted[note.PR] = true
	}
	reasons := map[changelog.Reason]int{}
	for _, omission := range r.Omitted {
		if reasons[omission.Reason]++; omission.Reason == changelog.ReasonUnreadable && omission.PR != 0 {
			pulls++
		}
	}
	summary := fmt.Sprintf("%s has %s: %d in %s, %d in none\n%s from %s", r.Range, english.Count(commits, "commit"),
		inPulls, english.Count(pulls, "pull request"), commits-inPulls, english.Count(len(r.Notes), "note"), english.Count(len(noted), "pull request"))
	var omitted []string
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		omitted = append(omitted, fmt.Sprintf("%d %s", reasons[reason], reason))
	}
	if omitted != nil {
		summary += "; omitted: " + strings.Join(omitted, ", ")
	}
	if len(r.Gates) > 0 {
		summary += "; " + english.Count(len(r.Gates), "gate change")
	}
	return summary
}
