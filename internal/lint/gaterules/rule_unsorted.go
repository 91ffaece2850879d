package gaterules

import (
	"github.com/gatelog/gatelog/internal/gates/edit"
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
		for _, items := range edit.Lists(in.Head.Declarations, func(file string) []byte { return in.Texts[file] }) {
			i := firstOutOfOrder(items)
			if i < 0 {
				continue
			}
			f := finding(items[i].Gate.Name, items[i].Name, "%s comes after %s; sort the gates", items[i].Key, items[i-1].Key)
			f.Fix = edit.Sort(in.Texts[f.File], items)
			pass.Report(f)
		}
	},
}

func firstOutOfOrder(items edit.List) int {
	for i := 1; i < len(items); i++ {
		if items[i].Key < items[i-1].Key {
			return i
		}
	}
	return -1
}
