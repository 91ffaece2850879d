package lint

import (
	"slices"

	"github.com/gatelog/gatelog/internal/text/textedit"
)

// Fixes returns the edits that mend the findings in a file, and how many
// findings those are. A fix that touches an earlier one is left for a later run.
func Fixes(file string, findings []Finding) (edits []textedit.Edit, count int) {
	touchesEarlier := func(edit textedit.Edit) bool { return slices.ContainsFunc(edits, edit.Touches) }
	for _, f := range findings {
		if f.File != file || f.Fix == nil || slices.ContainsFunc(f.Fix, touchesEarlier) {
			continue
		}
		edits = append(edits, f.Fix...)
		count++
	}
	return edits, count
}
