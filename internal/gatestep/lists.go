package gatestep

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/edit/fold"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// listsThatLackIt finds where a new gate's neighbours are listed. Only a person knows which of those lists it belongs in.
func (s *step) listsThatLackIt(index *mentions.Index) []fold.Leftover {
	var left []fold.Leftover
	add := func(file string, line int, what string) {
		message := fmt.Sprintf("%s; add %s if it belongs there", what, s.Name)
		left = append(left, fold.Leftover{File: file, Line: line, Message: message})
	}
	for _, start := range listsInCode(index) {
		add(start.Start.Filename, start.Start.Line, "this lists gates")
	}
	for _, list := range index.Lists {
		rows := list.RowsOf(s.Name)
		if rows != nil && rows[0].HasGaps() {
			left = append(left, fold.Leftover{File: list.File, Line: rows[0].Line, Message: "this new row has empty cells; fill them in"})
		}
		if rows == nil && s.areMost(func(name string) bool { return list.RowsOf(name) != nil }) {
			add(list.File, list.Line(), "this table has most gates")
		}
	}
	for _, file := range slices.Sorted(maps.Keys(index.Texts)) {
		text := index.Texts[file]
		names := func(name string) bool { return bytes.Contains(text, []byte(name)) }
		isListed := slices.ContainsFunc(slices.Concat(s.Left, left), func(l fold.Leftover) bool { return l.File == file })
		if path.Ext(file) != ".go" && !isListed && !names(s.Name) && s.areMost(names) {
			add(file, s.firstLineOfGates(text), "this file names most gates")
		}
	}
	return left
}

// areMost reports whether more than half of a new gate's neighbours, and more than two, pass a test.
func (s *step) areMost(test func(name string) bool) bool {
	count := len(slices.DeleteFunc(slices.Clone(s.declared), func(d decl.Declaration) bool { return !test(d.Name) }))
	return count > 2 && 2*count > len(s.declared)
}

func (s *step) firstLineOfGates(text []byte) int {
	first := len(text)
	for _, d := range s.declared {
		if at := bytes.Index(text, []byte(d.Name)); at >= 0 {
			first = min(first, at)
		}
	}
	return textedit.LineOf(text, first)
}

// listItem matches a line that has only one, such as "features.Cache," or "Cache: {},".
var listItem = regexp.MustCompile(`^\s*[\w.]+(?::\s*\{\})?,\s*(?://.*)?\s*$`)

// listsInCode returns the first item of each list, outside tests, that has several gates on lines of their own.
func listsInCode(index *mentions.Index) []gosource.Reference {
	var starts []gosource.Reference
	var run []gosource.Reference
	for _, reference := range index.References {
		at := reference.Start
		line, _, _ := bytes.Cut(index.Texts[at.Filename][at.Offset-at.Column+1:], []byte("\n"))
		if mentions.IsTest(at.Filename) || !listItem.Match(line) {
			continue
		}
		if len(run) > 0 && !areInOneList(index, run[len(run)-1], reference) {
			run = nil
		}
		run = append(run, reference)
		if len(run) == 2 {
			starts = append(starts, run[0])
		}
	}
	return starts
}

var closingLine = regexp.MustCompile(`\n\s*[})]`)

func areInOneList(index *mentions.Index, item, next gosource.Reference) bool {
	file := item.Start.Filename
	return file == next.Start.Filename && !closingLine.Match(index.Texts[file][item.End.Offset:next.Start.Offset])
}
