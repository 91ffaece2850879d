package textedit

import (
	"bytes"
	"go/format"
	"path"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Tidy gives the edited lines of a file its line endings and, in Go, the form that gofmt wants.
// A line that was untidy before and has not been edited stays as it was.
func Tidy(file string, before, after []byte) ([]byte, error) {
	tidy := func(text []byte) ([]byte, error) {
		var err error
		if path.Ext(file) == ".go" {
			text, err = format.Source(text)
		}
		return textfile.EndLinesLike(before, text), err
	}
	tidyAfter, err := tidy(after)
	if err != nil {
		return nil, err
	}
	tidyBefore, err := tidy(before)
	if err != nil || bytes.Equal(tidyBefore, before) {
		return tidyAfter, nil
	}
	changes := lineEdits(tidyBefore, tidyAfter)
	quirks := slices.DeleteFunc(lineEdits(tidyBefore, before), func(quirk Edit) bool {
		return slices.ContainsFunc(changes, func(change Edit) bool { return change.Start < quirk.End && quirk.Start < change.End })
	})
	merged := Apply(tidyBefore, slices.Concat(changes, quirks)...)
	// gofmt may have moved a line, and half of a move would change the code.
	if again, err := tidy(merged); err != nil || !bytes.Equal(again, tidyAfter) {
		return tidyAfter, nil
	}
	return merged, nil
}

func lineEdits(before, after []byte) []Edit {
	var edits []Edit
	for _, edit := range udiff.Lines(string(before), string(after)) {
		edits = append(edits, Edit{Start: edit.Start, End: edit.End, Text: edit.New})
	}
	return edits
}
