package gaterules

import (
	"go/token"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var unsorted = rule{
	Rule: lint.Rule{
		Name:     "unsorted",
		Severity: lint.Off,
		Summary:  "Gates are out of alphabetical order.",
		Doc:      "Order keeps merge conflicts rare. Each map and each block of constants is judged by its keys as written, capitals first. `--fix` sorts them, with their comments. A map's opening comment stays where it is.",
	},
	needs: needDeclarationTexts,
	run: func(in *input, pass *lint.Pass) {
		for _, items := range sortableLists(in) {
			i := firstOutOfOrder(items)
			if i < 0 {
				continue
			}
			f := finding(items[i].gate.Name, items[i].name, "%s comes after %s; sort the gates", items[i].key, items[i-1].key)
			f.Fix = sorting(in.Texts[f.File], items)
			pass.Report(f)
		}
	},
}

// listItem is a gate in a map or a registry, or its constant in a block.
type listItem struct {
	gate        decl.Declaration
	key         string
	name, whole decl.Span
	// inMap is set in a Go map, whose comments are those beside the entries.
	inMap bool
}

// sortableLists returns the items of each list, in the order of the file, by where the list starts.
func sortableLists(in *input) map[token.Position][]listItem {
	lists := map[token.Position][]listItem{}
	for _, d := range in.Head.Declarations {
		if d.List.IsValid() {
			item := listItem{gate: d, key: d.Name, name: d.Key, whole: d.Whole, inMap: isGo(d.File)}
			if item.inMap {
				item.key = string(in.Texts[d.File][d.Key.Start.Offset:d.Key.End.Offset])
			}
			lists[d.List] = append(lists[d.List], item)
		}
		if len(d.Constants) > 0 && !d.Relisted && d.Constants[0].Block.IsValid() {
			constant := d.Constants[0]
			item := listItem{gate: d, key: constant.Name, name: constant.Span, whole: constant.Whole}
			lists[constant.Block] = append(lists[constant.Block], item)
		}
	}
	for start, items := range lists {
		slices.SortStableFunc(items, func(a, b listItem) int { return a.whole.Start.Offset - b.whole.Start.Offset })
		// Two maps may share a constant.
		lists[start] = slices.CompactFunc(items, func(a, b listItem) bool { return a.whole == b.whole })
	}
	return lists
}

func firstOutOfOrder(items []listItem) int {
	for i := 1; i < len(items); i++ {
		if items[i].key < items[i-1].key {
			return i
		}
	}
	return -1
}
