package lint

import (
	"cmp"
	"fmt"
	"go/format"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Edit replaces the bytes from Start to End of a finding's file.
type Edit struct {
	Start, End int
	Text       string
}

// ApplyFixes returns the text of a file with the fixes of its findings made,
// and how many those were. A fix that overlaps another is left for a later run.
func ApplyFixes(file string, text []byte, findings []Finding) (fixed []byte, count int, err error) {
	edits, count := separateFixes(file, findings)
	// Editing from the end backwards keeps the offsets of the other edits right.
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	fixed = slices.Clone(text)
	for _, edit := range slices.Backward(edits) {
		fixed = slices.Replace(fixed, edit.Start, edit.End, []byte(edit.Text)...)
	}
	if strings.HasSuffix(file, ".go") {
		fixed, err = format.Source(fixed)
		if err != nil {
			return nil, 0, fmt.Errorf("fixing %s would break it (%w); fix it by hand", file, err)
		}
	}
	return textfile.EndLinesLike(text, fixed), count, nil
}

// separateFixes returns the edits of each fix in a file that touches no
// earlier one, and how many fixes those are.
func separateFixes(file string, findings []Finding) (edits []Edit, fixes int) {
	touchesEarlier := func(edit Edit) bool { return slices.ContainsFunc(edits, edit.touches) }
	for _, f := range findings {
		if f.File != file || f.Fix == nil || slices.ContainsFunc(f.Fix, touchesEarlier) {
			continue
		}
		edits = append(edits, f.Fix...)
		fixes++
	}
	return edits, fixes
}

// touches reports whether two edits overlap or meet. Two that only insert can both be made.
func (e Edit) touches(other Edit) bool {
	return e.Start <= other.End && other.Start <= e.End && (e.Start < e.End || other.Start < other.End)
}
