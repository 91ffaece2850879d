package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textedit"
)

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
	// Source is the text of the line. Rules leave it to AddSourceLines.
	Source string `json:"-"`
	// FileText is all of the file that was judged, where that is known.
	FileText []byte `json:"-"`
	// MergedLine is the line in a test merge, where Line has been moved to the author's commit.
	MergedLine int `json:"-"`
	// WholeItem marks a finding about all that starts at its line, which is then not shown.
	WholeItem bool `json:"-"`
	// Detail is text to show as it is: a corrected block, a diff.
	Detail string          `json:"detail,omitempty"`
	Fix    []textedit.Edit `json:"-"`
	// WayOut is the end of Message that AddWaysOut added.
	WayOut string `json:"-"`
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
