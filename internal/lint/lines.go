package lint

import (
	"bytes"
	"slices"

	"github.com/aymanbagabas/go-udiff"
)

// AddSourceLines gives each finding the text of its file, and of its line if it lacks that.
// read is asked once for each file, and returns nil for one that it cannot read.
func AddSourceLines(findings []Finding, read func(file string) []byte) {
	texts := map[string][]byte{}
	lines := map[string][][]byte{}
	for i, f := range findings {
		if f.File == "" {
			continue
		}
		if _, known := texts[f.File]; !known {
			texts[f.File] = read(f.File)
			lines[f.File] = slices.Collect(bytes.Lines(texts[f.File]))
		}
		findings[i].FileText = texts[f.File]
		if !f.WholeItem && f.Source == "" {
			findings[i].Source = lineAt(lines[f.File], f.Line)
		}
	}
}

// SourceLine returns line n of text, counted from 1, or "" if there is none.
func SourceLine(text []byte, n int) string { return lineAt(slices.Collect(bytes.Lines(text)), n) }

func lineAt(lines [][]byte, n int) string {
	if n < 1 || n > len(lines) {
		return ""
	}
	return string(bytes.TrimRight(lines[n-1], "\r\n"))
}

// MapLine returns where line n of one version of a file is in another.
func MapLine(from, to []byte, n int) int {
	lines := func(text []byte) int { return bytes.Count(text, []byte("\n")) }
	moved := n
	for _, edit := range udiff.Lines(string(from), string(to)) {
		if lines(from[:edit.End]) < n {
			moved += lines([]byte(edit.New)) - lines(from[edit.Start:edit.End])
		}
	}
	return max(moved, 1)
}
