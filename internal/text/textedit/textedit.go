// Package textedit changes parts of a text, and leaves the rest as it is.
package textedit

import (
	"bytes"
	"cmp"
	"slices"
)

// Edit replaces the bytes from Start to End of a text.
type Edit struct {
	Start, End int
	Text       string
}

// Touches reports whether two edits overlap or meet. Two that only insert can both be made.
func (e Edit) Touches(other Edit) bool {
	return e.Start <= other.End && other.Start <= e.End && (e.Start < e.End || other.Start < other.End)
}

// Apply returns a text with some edits made. They must not overlap. Insertions at one offset keep their order.
func Apply(text []byte, edits ...Edit) []byte {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var edited []byte
	done := 0
	for _, edit := range edits {
		edited = append(edited, text[done:edit.Start]...)
		edited = append(edited, edit.Text...)
		done = edit.End
	}
	return append(edited, text[done:]...)
}

// Insert puts a text at an offset.
func Insert(offset int, text string) Edit { return Edit{Start: offset, End: offset, Text: text} }

// InsertLines puts whole lines at the start of a line, or below a last one that has no line feed.
func InsertLines(text []byte, offset int, lines string) Edit {
	if offset > 0 && text[offset-1] != '\n' {
		lines = "\n" + lines
	}
	return Insert(offset, lines)
}

// LineOf returns the number of the line in which an offset lies, from 1.
func LineOf(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// LineStart returns the start of the line in which an offset lies.
func LineStart(text []byte, offset int) int { return bytes.LastIndexByte(text[:offset], '\n') + 1 }

// LineEnd returns the end of the line in which an offset lies, past its line feed.
func LineEnd(text []byte, offset int) int {
	if i := bytes.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}

// Lead returns what stands before an offset in its line.
func Lead(text []byte, offset int) string { return string(text[LineStart(text, offset):offset]) }
