package edit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// Remove deletes the declarations of one gate, with their constants and comments. In a registry, other gates stop depending on it.
func (e Editor) Remove(declarations []decl.Declaration) (Files, error) {
	var items List
	for _, d := range declarations {
		items = append(items, entriesItem(d, e.Texts))
		for _, constant := range d.Constants {
			isListed := slices.ContainsFunc(items, func(item Item) bool { return item.whole == constant.Whole })
			if !isListed && constant.Block.IsValid() {
				items = append(items, constantItem(d, constant))
			}
		}
	}
	edits := Files{}
	for _, item := range items {
		file := item.whole.Start.Filename
		deletion, err := item.deletion(e.Texts(file))
		if err != nil {
			return nil, err
		}
		edits.add(file, deletion)
	}
	for _, d := range e.Gates {
		if !d.IsInGo() && d.Name != declarations[0].Name {
			edits.add(d.File, dropDependency(e.Texts(d.File), d, declarations[0].Name)...)
		}
	}
	return edits, nil
}

func (item Item) deletion(text []byte) (textedit.Edit, error) {
	names, _, _ := strings.Cut(string(text[item.whole.Start.Offset:item.whole.End.Offset]), "=")
	isOneOfSeveral := item.Gate.IsInGo() && !item.inMap && strings.Contains(names, ",")
	blocks := List{item}.blocks(text)
	switch {
	case blocks == nil && item.inMap:
		return textedit.Edit{Start: item.whole.Start.Offset, End: pastComma(text, item.whole.End.Offset)}, nil
	case blocks == nil || isOneOfSeveral:
		return textedit.Edit{}, sharesLine(item.Gate)
	}
	start, end := blocks[0].start, blocks[0].end
	if waivers := item.removalWaivers(text[start:end]); waivers != "" {
		return textedit.Edit{Start: start, End: end, Text: waivers}, nil
	}
	// One of the blank lines around it goes too, and none stays at either end of the list.
	aboveStart := textedit.LineStart(text, max(0, start-1))
	belowEnd := textedit.LineEnd(text, end)
	above, below := bytes.TrimSpace(text[aboveStart:start]), bytes.TrimSpace(text[end:belowEnd])
	switch {
	case len(above) == 0 && (len(below) == 0 || below[0] == ')' || below[0] == '}'):
		start = aboveStart
	case len(below) == 0 && bytes.ContainsAny(above[len(above)-1:], "({:"):
		end = belowEnd
	}
	return textedit.Edit{Start: start, End: end}, nil
}

// removalWaivers returns the lines that let the gate go early. They stay, since the change that removes it is judged by them.
func (item Item) removalWaivers(lines []byte) string {
	const waiver = "gatelog:ignore early-removal "
	var kept strings.Builder
	for line := range strings.Lines(string(lines)) {
		before, reason, found := strings.Cut(line, waiver)
		if found && strings.Trim(before, " \t/#") == "" {
			kept.WriteString(before + waiver + item.Gate.Name + " " + strings.TrimPrefix(reason, item.Gate.Name+" "))
		}
	}
	return kept.String()
}
