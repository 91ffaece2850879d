package export

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/gates/lifeline"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

const (
	beginMarker = mentions.ExportMarker
	endMarker   = "<!-- END gatelog gates -->"
)

// ErrOwnTable means that people keep a table of gates on the page, beside which an export would be a second.
var ErrOwnTable = errors.New("a table of gates that people keep")

// markdownPage puts the table between the page's markers, or else at its end.
func markdownPage(registry featuregates.Registry, page []byte) ([]byte, error) {
	table := markdownTable(registry)
	like := func(text string) []byte { return textfile.EndLinesLike(page, []byte(text)) }
	begins, ends := findMarkers(page)
	if len(begins)+len(ends) == 0 {
		known := registry.ByName()
		if lists := mentions.Lists("", page, func(name string) bool { return known[name].Name != "" }); len(lists) > 0 {
			return nil, fmt.Errorf("line %d starts %w", lists[0].Line(), ErrOwnTable)
		}
		page = slices.Concat(page, like(gapAfter(page)+beginMarker+"\n\n"+table+"\n"+endMarker+"\n"))
		if begins, _ := findMarkers(page); len(begins) == 0 {
			return nil, errors.New("the page ends inside a code block; close its fence")
		}
		return page, nil
	}
	if len(ends) > 0 {
		begins = slices.DeleteFunc(begins, func(at int) bool { return at > ends[0] })
	}
	if len(begins) == 0 || len(ends) == 0 {
		return nil, errors.New("the page must have " + beginMarker + " and then " + endMarker + ", or neither")
	}
	start, end := begins[len(begins)-1]+len(beginMarker), ends[0]
	inside := page[start:end]
	old := findTable(inside)
	switch {
	case old != nil && bytes.Count(inside[old[2]:old[3]], []byte("|")) > strings.Count(tableHeader, "|"):
		return nil, errors.New("the table has a column that would be lost; move its text out of the table")
	case old != nil:
		return slices.Concat(page[:start+old[0]], like(table), page[start+old[1]:]), nil
	case len(bytes.Fields(inside)) > longestPlaceholder:
		return slices.Concat(page[:end], like(gapAfter(inside)+table+"\n"), page[end:]), nil
	}
	return slices.Concat(page[:start], like("\n\n"+table+"\n"), page[end:]), nil
}

const (
	tableHeader = "| Gate | Default | Stage | Since | Until | Link |"
	// longestPlaceholder is the most words between the markers that only stand for the table, as "To do" does.
	longestPlaceholder = 2
)

// anyTable captures the first row of a table.
var anyTable = regexp.MustCompile(`(?m)^(\|.*\n)(?:\|.*\n)*`)

// findTable returns the table of gates among any others, or else the first.
func findTable(text []byte) []int {
	tables := anyTable.FindAllSubmatchIndex(text, -1)
	if len(tables) == 0 {
		return nil
	}
	isOfGates := func(at []int) bool { return bytes.Contains(text[at[2]:at[3]], []byte("Stage")) }
	return tables[max(0, slices.IndexFunc(tables, isOfGates))]
}

// gapAfter returns what a page lacks of ending in a blank line.
func gapAfter(page []byte) string {
	page = textfile.LF(page)
	switch {
	case len(page) == 0 || bytes.HasSuffix(page, []byte("\n\n")):
		return ""
	case bytes.HasSuffix(page, []byte("\n")):
		return "\n"
	}
	return "\n\n"
}

// findMarkers returns where the markers are that are HTML, and so not quoted or shown as code.
func findMarkers(page []byte) (begins, ends []int) {
	note := func(segments *text.Segments) {
		for _, segment := range segments.Sliced(0, segments.Len()) {
			if i := bytes.Index(segment.Value(page), []byte(beginMarker)); i >= 0 {
				begins = append(begins, segment.Start+i)
			}
			if i := bytes.Index(segment.Value(page), []byte(endMarker)); i >= 0 {
				ends = append(ends, segment.Start+i)
			}
		}
	}
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(page)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Blockquote:
			return ast.WalkSkipChildren, nil
		case *ast.RawHTML:
			note(node.Segments)
		case *ast.HTMLBlock:
			note(node.Lines())
			if node.HasClosure() {
				closure := text.NewSegments()
				closure.Append(node.ClosureLine)
				note(closure)
			}
		}
		return ast.WalkContinue, nil
	})
	return begins, ends
}

func markdownTable(registry featuregates.Registry) string {
	var out strings.Builder
	out.WriteString(tableHeader + "\n|---|---|---|---|---|---|\n")
	for _, gate := range registry.Gates {
		link := kep.Best(gate.Links)
		link = inert.Link(inert.Plain(kep.Label(link)), link)
		for _, period := range lifeline.Periods(gate, registry.Releases) {
			value := english.Default(period.Default, period.Locked)
			name := strings.ReplaceAll(inert.Code(gate.Name), "|", `\|`)
			fmt.Fprintf(&out, "| %s | %s | %s | %s | %s | %s |\n", name, value, period.Stage, period.Start(), period.To, link)
		}
	}
	return out.String()
}
