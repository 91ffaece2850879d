package edit

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// Add declares a gate with one entry in the list that has another. It also returns the name of the new constant, if there is one.
func (e Editor) Add(gate featuregates.Gate, beside decl.Declaration) (edits Files, constant string, err error) {
	list := Lists(e.Gates, e.Texts)[beside.List]
	model, ok := e.plainestIn(list)
	if !ok {
		return nil, "", fmt.Errorf("%s: no gate in this list is spelt out with named fields, so there is none to copy; add %s by hand", beside.Key.Start, gate.Name)
	}
	state := gate.Specs[0]
	if model.Versioned() && e.Building.IsZero() {
		return nil, "", ErrNoVersion
	}
	if model.Versioned() {
		state.Version = e.Building
	}
	entry, err := e.styleOf(model).restate(e.copyOf(model, len(model.Entries)-1), state)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w; add %s by hand", beside.List, err, gate.Name)
	}
	if !model.IsInGo() {
		edits, err = e.addToRegistry(gate, entry, model, list)
		return edits, "", err
	}
	return e.addToGo(gate, entry, model, list)
}

// frame returns what stands between a gate's key and its entries, and after them. In a registry, that is the key of the entries.
func (e Editor) frame(d decl.Declaration) (before, after string) {
	text := e.Texts(d.File)
	if !d.IsInGo() {
		return entriesKey.FindString(withoutComments(d.File, string(text[d.Whole.Start.Offset:d.Entries[0].Start.Offset]))), ""
	}
	before = string(text[d.Key.End.Offset:d.Entries[0].Start.Offset])
	after = string(text[d.Entries[len(d.Entries)-1].End.Offset:d.Whole.End.Offset])
	return withoutComments(d.File, before), withoutComments(d.File, after)
}

// plainestIn returns the gate with the commonest frame, which has nothing that is its own. Of several it takes the last.
func (e Editor) plainestIn(list List) (model decl.Declaration, ok bool) {
	var frames []string
	byFrame := map[string]decl.Declaration{}
	for _, item := range list {
		d := item.Gate
		if d.Relisted || !d.Removed.IsZero() || !e.isEditable(d) {
			continue
		}
		before, after := e.frame(d)
		if before == "" {
			continue // its entries have an anchor or a tag
		}
		frame := strings.Join(strings.Fields(before+after), "")
		frames = append(frames, frame)
		byFrame[frame] = d
	}
	slices.SortStableFunc(frames, func(a, b string) int { return len(a) - len(b) })
	model, ok = byFrame[commonest(frames)]
	return model, ok
}

func (e Editor) addToGo(gate featuregates.Gate, entry string, model decl.Declaration, list List) (edits Files, constant string, err error) {
	key := strconv.Quote(gate.Name)
	if len(model.Constants) > 0 {
		constant = identifierFor(gate.Name, list)
		key = strings.TrimSuffix(e.Texts.At(model.Key), model.Constants[0].Name) + constant
	}
	comment, err := e.commentFor(gate, constant, model)
	if err != nil {
		return nil, "", err
	}
	before, after := e.frame(model)
	element := key + before + entry + after + ",\n"
	edits = Files{}
	if constant == "" {
		return edits, "", e.insert(edits, list, key, commented("//", comment)+element)
	}
	if err := e.insert(edits, list, key, element); err != nil {
		return nil, "", err
	}
	constants, definition := e.constantLike(model, list, gate.Name, constant)
	if constants == nil {
		return nil, "", fmt.Errorf("%s: no constant here spells out its gate's name, so there is none to copy; add %s by hand", model.Home().Start, gate.Name)
	}
	return edits, constant, e.insert(edits, constants, constant, commented("//", comment)+definition+"\n")
}

// identifierFor gives a name the prefix or the suffix that most constants add to theirs.
func identifierFor(name string, list List) string {
	var affixes [][2]string
	for _, item := range list {
		if constants := item.Gate.Constants; len(constants) > 0 {
			prefix, suffix, found := strings.Cut(constants[0].Name, camelCase(item.Gate.Name))
			if found {
				affixes = append(affixes, [2]string{prefix, suffix})
			}
		}
	}
	affix := commonest(affixes)
	return affix[0] + camelCase(name) + affix[1]
}

func camelCase(name string) string {
	var identifier strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune("-_.", r) }) {
		identifier.WriteString(english.Capitalize(word))
	}
	return identifier.String()
}

// constantLike returns the constants that stand beside the model's and spell out their names, and a new one in their form.
func (e Editor) constantLike(model decl.Declaration, list List, name, identifier string) (constants List, definition string) {
	file := model.Home().Start.Filename
	for _, item := range list {
		d := item.Gate
		if len(d.Constants) != 1 || d.Relisted || d.Home().Start.Filename != file || !d.Constants[0].Block.IsValid() {
			continue
		}
		typeAndValue := strings.TrimPrefix(e.Texts.At(d.Constants[0].Whole), d.Constants[0].Name)
		if strings.Count(typeAndValue, `"`) == 2 && strings.Contains(typeAndValue, strconv.Quote(d.Name)) {
			constants = append(constants, constantItem(d, d.Constants[0]))
			keyword := textedit.Lead(e.Texts(file), d.Home().Start.Offset)
			definition = keyword + identifier + strings.Replace(typeAndValue, strconv.Quote(d.Name), strconv.Quote(name), 1)
		}
	}
	slices.SortFunc(constants, inOrderOfFile)
	return constants, definition
}

// insert puts the lines of a new item into a list, with a blank line if most items have one between them.
func (e Editor) insert(edits Files, list List, key, lines string) error {
	file := list[0].whole.Start.Filename
	text := e.Texts(file)
	blocks := list.blocks(text)
	if blocks == nil {
		return sharesLine(list[0].Gate)
	}
	// A lone item shows no habit, and one with a comment reads better apart.
	gaps := []bool{isGo(file) && !list[0].inMap}
	for i, b := range blocks[1:] {
		gaps = slices.Insert(gaps, 0, isBlank(text[blocks[i].end:textedit.LineEnd(text, blocks[i].end)]) && b.start > blocks[i].end)
	}
	gap := ""
	if commonest(gaps) {
		gap = "\n"
	}
	if at := list.positionOf(key); at > 0 {
		edits.add(file, textedit.InsertLines(text, blocks[at-1].end, gap+lines))
	} else {
		edits.add(file, textedit.Insert(blocks[0].start, lines+gap))
	}
	return nil
}

func isBlank(line []byte) bool { return len(bytes.TrimSpace(line)) == 0 }

// positionOf returns how many items a new one follows: all, unless nearly all are in alphabetical order.
func (l List) positionOf(key string) int {
	ignoringCase := func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }
	compare := strings.Compare
	if l.slips(ignoringCase) < l.slips(compare) {
		compare = ignoringCase
	}
	const itemsPerSlip = 10
	if l.slips(compare)*itemsPerSlip > len(l) {
		return len(l)
	}
	// The best position has the most items on their right side of it.
	best, bestScore, score := 0, 0, 0
	for i, item := range l {
		score += compare(key, item.Key)
		if score >= bestScore {
			best, bestScore = i+1, score
		}
	}
	return best
}

// slips counts the items that should come before the one above them.
func (l List) slips(compare func(a, b string) int) int {
	count := 0
	for i, item := range l[1:] {
		if compare(item.Key, l[i].Key) < 0 {
			count++
		}
	}
	return count
}
