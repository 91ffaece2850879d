package table

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	tables "github.com/yuin/goldmark/extension/ast"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/english"
)

var letters = regexp.MustCompile(`\pL+`)

// commonest returns what most rows give, or "" if none gives anything. Of several, it is the first in order.
func commonest(rows []*Row, give func(*Row) string) string {
	counts := map[string]int{}
	for _, row := range rows {
		if given := give(row); given != "" {
			counts[given]++
		}
	}
	best := ""
	for _, given := range slices.Sorted(maps.Keys(counts)) {
		if counts[given] > counts[best] {
			best = given
		}
	}
	return best
}

// dressed gives a value the marks, such as backticks, that the others of some columns have.
func (l *List) dressed(value string, word *regexp.Regexp, columns ...int) string {
	const hole = "\x00"
	for _, column := range columns {
		frame := commonest(l.rows(), func(r *Row) string {
			found := word.FindString(r.value(column))
			before, after, _ := strings.Cut(r.written(column), found)
			if found == "" || strings.Trim(before+after, "`*_") != "" {
				return ""
			}
			return before + hole + after
		})
		if frame != "" {
			return strings.Replace(frame, hole, value, 1)
		}
	}
	return value
}

// withWord puts a word instead of a cell's own, or dresses it for an empty cell.
func (l *List) withWord(written, value string, word *regexp.Regexp, columns ...int) string {
	if own := word.FindString(plain(written)); own != "" && strings.Contains(written, own) {
		return strings.Replace(written, own, value, 1)
	}
	return l.dressed(value, word, columns...)
}

// stageCell reports false for a cell that says more than its stage, in a way that only a person can bring up to date.
func (l *List) stageCell(written string, stage featuregates.Stage) (cell string, ok bool) {
	if versionWord.MatchString(written) {
		return written, false
	}
	peers := slices.DeleteFunc(l.rows(), func(r *Row) bool { return l.stageOf(r) != stage })
	usual := commonest(peers, func(r *Row) string { return r.written(l.stage) })
	// A link or a sign belongs to the stage, so another cell must show the new one's.
	switch {
	case hasLinkOrSign(written):
		return usual, usual != "" && isOneWord(written)
	case written == "" && hasLinkOrSign(usual) && isOneWord(usual):
		return usual, true
	}
	spelling := func(r *Row) string { return stageWord.FindString(r.value(l.stage)) }
	word := commonest(peers, spelling)
	if word == "" {
		word = inCaseOf(commonest(l.rows(), spelling), string(stage))
	}
	return l.withWord(written, word, stageWord, l.stage), true
}

// hasLinkOrSign reports whether a cell has an emoji, or names its stage twice, as "[Alpha](#alpha)" does.
func hasLinkOrSign(stageCell string) bool {
	return len(stageWord.FindAllString(stageCell, 2)) > 1 || strings.ContainsFunc(stageCell, func(r rune) bool { return unicode.Is(unicode.So, r) })
}

func isOneWord(cell string) bool { return len(letters.FindAllString(plain(cell), 2)) == 1 }

func (l *List) defaultCell(written string, on bool) string {
	model := commonest(l.rows(), func(r *Row) string { return valueWord.FindString(r.value(l.value)) })
	word := spellingOf(model).off
	if on {
		word = spellingOf(model).on
	}
	return l.withWord(written, inCaseOf(model, word), valueWord, l.value)
}

func inCaseOf(model, word string) string {
	switch {
	case model == "GA", word == "GA", model == "":
		return word
	case model == strings.ToLower(model):
		return strings.ToLower(word)
	case model == strings.ToUpper(model):
		return strings.ToUpper(word)
	}
	return english.Capitalize(word)
}

// versionCell writes a version as its column does, or else as the other columns do. For zero it gives the column's filler, such as "N/A".
func (l *List) versionCell(written string, column int, version featuregates.Version) string {
	if version.IsZero() {
		return strings.TrimSpace(commonest(l.rows(), func(r *Row) string {
			if !noValue.MatchString(r.value(column)) {
				return ""
			}
			return r.written(column) + " " // so that empty cells count
		}))
	}
	columns := slices.Concat([]int{column, l.since}, slices.Sorted(maps.Values(l.byStage)))
	form := ""
	for _, c := range columns {
		form = cmp.Or(form, commonest(l.rows(), func(r *Row) string {
			match := versionWord.FindStringSubmatch(r.value(c))
			if match == nil {
				return ""
			}
			if hasPatch := match[3] != ""; hasPatch {
				return match[1] + "%s.0"
			}
			return match[1] + "%s"
		}))
	}
	return l.withWord(written, fmt.Sprintf(cmp.Or(form, "%s"), version), versionWord, columns...)
}

// widths returns the widths that the rows of a table are padded to, or nil if they are not. The last column is often ragged.
func (g *grid) widths() []int {
	of := func(r *Row) []int {
		var widths []int
		for _, c := range r.cells {
			widths = append(widths, utf8.RuneCountInString(r.text[c.start:c.end]))
		}
		return widths
	}
	butLast := func(r *Row) string { return fmt.Sprint(of(r)[:len(r.cells)-1]) }
	rows := append([]*Row{g.header}, g.rows...)
	usual := commonest(rows, butLast)
	alike := slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return butLast(r) != usual })
	if 2*len(alike) < len(rows) || !slices.ContainsFunc(alike, func(r *Row) bool { return strings.Contains(r.text, "  |") }) {
		return nil
	}
	whole := commonest(alike, func(r *Row) string { return fmt.Sprint(of(r)) })
	return of(alike[slices.IndexFunc(alike, func(r *Row) bool { return fmt.Sprint(of(r)) == whole })])
}

// line returns a row of a table with some cells. Those that are as they were in that row keep their bytes.
func (g *grid) line(was *Row, cells []string) string {
	model := g.header
	if len(g.rows) > 0 {
		model = g.rows[len(g.rows)-1]
	}
	isInPlace := was != nil && was.grid == g
	if isInPlace {
		model = was
	}
	margin := ""
	if strings.Contains(strings.ReplaceAll(model.text, `\|`, ""), "| ") {
		margin = " "
	}
	before, after := model.text[:model.cells[0].start], model.text[model.cells[len(model.cells)-1].end:]
	widths := g.widths()
	var padded []string
	for column, text := range cells {
		if isInPlace && column < len(was.cells) && text == was.written(column) {
			padded = append(padded, was.text[was.cells[column].start:was.cells[column].end])
			continue
		}
		text = strings.TrimRight(margin+text, " ") + margin
		if column == 0 && !strings.Contains(before, "|") {
			text = strings.TrimLeft(text, " ")
		}
		if column < len(widths) {
			text = g.pad(text, column, widths[column])
		}
		padded = append(padded, text)
	}
	return strings.TrimRight(before+strings.Join(padded, "|")+after, " ")
}

func (g *grid) pad(text string, column, width int) string {
	padding := strings.Repeat(" ", max(0, width-utf8.RuneCountInString(text)))
	if column < len(g.alignments) && g.alignments[column] == tables.AlignRight {
		return padding + text
	}
	return text + padding
}
