package gaterules

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var unsorted = rule{
	Rule: lint.Rule{
		Name: "unsorted", Severity: lint.Off,
		Summary: "Gates are out of alphabetical order.",
		Doc:     "Order keeps merge conflicts rare. Each map and each block of constants is judged by its keys as written, capitals first. `--fix` sorts them, with their comments.",
	},
	run: func(p *pass) {
		var lists []token.Position
		items := map[token.Position][]listItem{}
		add := func(list token.Position, item listItem) {
			if items[list] == nil {
				lists = append(lists, list)
			}
			if !slices.ContainsFunc(items[list], func(other listItem) bool { return other.whole == item.whole }) {
				items[list] = append(items[list], item)
			}
		}
		for _, d := range p.tree.Declarations {
			key := d.Name
			if isGo(d.File) {
				key = string(p.text(d.File)[d.Key.Start.Offset:d.Key.End.Offset])
			}
			if d.List.IsValid() {
				add(d.List, listItem{d, key, d.Key, d.Whole})
			}
			if len(d.Constants) > 0 && !d.Relisted && d.Constants[0].Block.IsValid() {
				add(d.Constants[0].Block, listItem{d, d.Constants[0].Name, d.Constants[0].Span, d.Constants[0].Whole})
			}
		}
		for _, list := range lists {
			p.checkOrder(items[list])
		}
	},
}

type listItem struct {
	gate        decl.Declaration
	key         string
	name, whole decl.Span
}

func (p *pass) checkOrder(items []listItem) {
	slices.SortFunc(items, func(a, b listItem) int { return a.whole.Start.Offset - b.whole.Start.Offset })
	for i := 1; i < len(items); i++ {
		if items[i].key < items[i-1].key {
			p.add(items[i].name, lint.Finding{
				Gate: items[i].gate.Name, Fix: p.sorting(items),
				Message: fmt.Sprintf("%s comes after %s; sort the gates", items[i].key, items[i-1].key),
			})
			return
		}
	}
}

// sorting swaps whole lines, so that whatever stands between the items stays in place.
func (p *pass) sorting(items []listItem) []lint.Edit {
	text := p.text(items[0].whole.Start.Filename)
	var slots []lint.Edit
	floor := 0
	for _, item := range items {
		start, end, ok := p.ownLines(item.whole)
		if !ok {
			return nil
		}
		for _, line := range item.gate.Comment {
			if line.Start.Filename == item.whole.Start.Filename && line.Start.Offset >= floor && line.Start.Offset < start &&
				line.OnEntries == (item.whole == item.gate.Whole && isGo(item.gate.File)) {
				start = lineStart(text, line.Start.Offset)
			}
		}
		slots, floor = append(slots, lint.Edit{Start: start, End: end, Text: strings.TrimSuffix(string(text[start:end]), "\n") + "\n"}), end
	}
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return strings.Compare(items[a].key, items[b].key) })
	edits := slices.Clone(slots)
	for i := range edits {
		edits[i].Text = slots[order[i]].Text
	}
	return edits
}
