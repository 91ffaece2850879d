package lint

import (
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
	var edits []Edit
	overlaps := func(a Edit) bool {
		return slices.ContainsFunc(edits, func(b Edit) bool { return a.Start <= b.End && b.Start <= a.End })
	}
	for _, f := range findings {
		if f.File == file && f.Fix != nil && !slices.ContainsFunc(f.Fix, overlaps) {
			edits, count = append(edits, f.Fix...), count+1
		}
	}
	slices.SortFunc(edits, func(a, b Edit) int { return b.Start - a.Start })
	fixed = slices.Clone(text)
	for _, edit := range edits {
		fixed = slices.Replace(fixed, edit.Start, edit.End, []byte(edit.Text)...)
	}
	if strings.HasSuffix(file, ".go") {
		if fixed, err = format.Source(fixed); err != nil {
			return nil, 0, fmt.Errorf("fixing %s would break it (%w); fix it by hand", file, err)
		}
	}
	return textfile.EndLinesLike(text, fixed), count, nil
}
