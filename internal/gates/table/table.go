// Package table reads the tables of gates that people keep in Markdown, and brings them in step in their own style.
package table

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// List is the tables of one page that have the same header. A page may have
// one for alpha and beta gates, and another for the rest.
type List struct {
	File   string
	tables []*grid
	columns
	// byGate holds each gate's rows, oldest first.
	byGate map[string][]*Row
}

// grid is one table.
type grid struct {
	header *Row
	rows   []*Row
	// end is the offset after its last line.
	end int
	// stage is the one that its heading names, if that names just one.
	stage      featuregates.Stage
	alignments []tables.Alignment
}

// Row is one line of a table.
type Row struct {
	Gate string
	// Line counts from 1. Column and EndColumn are those of the gate's name.
	Line, Column, EndColumn int

	grid *grid
	// start is the offset of its line. text lacks the line's ending, which end is past.
	start, end int
	text       string
	cells      []cell
	// plain holds the cells without their markup, once they are asked for.
	plain map[int]string
}

// cell is where one lies in its row, with the spaces around its text.
type cell struct{ start, end int }

// Find returns the lists of gates on a page. isGate knows the gates that exist or are known to have existed.
func Find(file string, page []byte, document ast.Node, isGate func(string) bool) []*List {
	var lists []*List
	heading := ""
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if node.Kind() == ast.KindHeading {
			heading = string(node.Lines().Value(page))
		}
		if !entering || node.Kind() != tables.KindTable || namesAPastRelease(heading) || isIntroducedAsPast(page, node) {
			return ast.WalkContinue, nil
		}
		g := readGrid(page, node.(*tables.Table))
		if stages := stageWord.FindAllString(heading, 2); len(stages) == 1 && !howToHeading.MatchString(heading) {
			g.stage = parseStage(stages[0])
		}
		at := slices.IndexFunc(lists, func(l *List) bool { return slices.Equal(l.tables[0].header.values(), g.header.values()) })
		if at < 0 {
			at, lists = len(lists), append(lists, &List{File: file})
		}
		lists[at].tables = append(lists[at].tables, g)
		return ast.WalkSkipChildren, nil
	})
	lists = slices.DeleteFunc(lists, func(l *List) bool { return !l.read(isGate) })
	if !slices.ContainsFunc(lists, (*List).GivesStates) {
		return nil
	}
	return lists
}

func namesAPastRelease(heading string) bool {
	return versionWord.MatchString(heading) && !currentWord.MatchString(heading)
}

var (
	// howToHeading matches one such as "Enabling alpha features", which says nothing of the gates below it.
	howToHeading = regexp.MustCompile(`(?i)\b(?:how|(?:en|dis)abl(?:e|ing)|us(?:e|ing)|turn(?:ing)?)\b`)
	pastLeadIn   = regexp.MustCompile(`(?i)\d\.\d[^.]*\b(?:were|was|had)\b[^.]*:$`)
)

// isIntroducedAsPast reports whether a table follows a sentence such as "In v1.2 the gates were:".
func isIntroducedAsPast(page []byte, table ast.Node) bool {
	above, isProse := table.PreviousSibling().(*ast.Paragraph)
	return isProse && pastLeadIn.Match(bytes.TrimSpace(above.Lines().Value(page)))
}

func readGrid(page []byte, table *tables.Table) *grid {
	g := &grid{header: readRow(page, table.FirstChild().Pos()), alignments: table.Alignments}
	g.header.Line = textedit.LineOf(page, g.header.start)
	g.end = readRow(page, g.header.end).end
	for node := table.FirstChild().NextSibling(); node != nil; node = node.NextSibling() {
		row := readRow(page, node.Pos())
		row.grid, row.Line = g, g.header.Line+2+len(g.rows)
		// A line of prose right below a table is a row to Markdown, and not to its author.
		if len(row.cells) < 2 {
			break
		}
		g.rows, g.end = append(g.rows, row), row.end
	}
	return g
}

// readRow reads the line that holds an offset.
func readRow(page []byte, offset int) *Row {
	r := &Row{start: bytes.LastIndexByte(page[:offset], '\n') + 1, plain: map[int]string{}}
	line, _, _ := bytes.Cut(page[r.start:], []byte("\n"))
	r.end = min(r.start+len(line)+1, len(page))
	r.text = strings.TrimSuffix(string(line), "\r")
	start := len(r.text) - len(strings.TrimPrefix(strings.TrimLeft(r.text, " \t>"), "|"))
	for i := start; i < len(r.text); i++ {
		if r.text[i] == '|' && (i == 0 || r.text[i-1] != '\\') {
			r.cells, start = append(r.cells, cell{start, i}), i+1
		}
	}
	if strings.TrimSpace(r.text[start:]) != "" {
		r.cells = append(r.cells, cell{start, len(r.text)})
	}
	return r
}

// written returns a cell's text, or "" for a column that the row or the list lacks.
func (r *Row) written(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.text[r.cells[column].start:r.cells[column].end])
}

// value returns a cell's text without its markup.
func (r *Row) value(column int) string {
	if _, isKnown := r.plain[column]; !isKnown {
		r.plain[column] = plain(r.written(column))
	}
	return r.plain[column]
}

// Has reports whether any cell holds a word.
func (r *Row) Has(word string) bool {
	return slices.Contains(strings.FieldsFunc(r.text, IsBetweenNames), word)
}

// HasGaps reports whether a cell is empty in a column that nine rows in ten fill.
func (r *Row) HasGaps() bool {
	for column := range r.grid.header.cells {
		empty := slices.DeleteFunc(slices.Clone(r.grid.rows), func(row *Row) bool { return row == r || row.written(column) != "" })
		if r.written(column) == "" && 10*len(empty) < len(r.grid.rows)-1 {
			return true
		}
	}
	return false
}

func (r *Row) values() []string {
	var values []string
	for column := range r.cells {
		values = append(values, strings.ToLower(r.value(column)))
	}
	return values
}

func (l *List) rows() []*Row {
	var rows []*Row
	for _, g := range l.tables {
		rows = append(rows, g.rows...)
	}
	return rows
}

// IsBetweenNames reports whether a character may stand beside a gate's name in a cell.
func IsBetweenNames(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("|`*[]()<>", c) }

// read reports false for tables that are no list of the project's gates.
func (l *List) read(isGate func(string) bool) bool {
	namesGate := func(r *Row) bool { return slices.ContainsFunc(strings.FieldsFunc(r.text, IsBetweenNames), isGate) }
	if !slices.ContainsFunc(l.rows(), namesGate) {
		return false
	}
	l.columns = findColumns(l.tables[0].header, l.rows(), isGate)
	if l.name == none || !l.GivesStates() && l.name > 0 {
		return false
	}
	l.byGate = map[string][]*Row{}
	above := ""
	for _, row := range l.rows() {
		row.Gate = l.gateOf(row, above)
		above = row.Gate
		if row.Gate == "" {
			continue
		}
		row.Column = row.cells[l.name].start + max(0, strings.Index(row.text[row.cells[l.name].start:], row.Gate)) + 1
		row.EndColumn = row.Column + min(len(row.Gate), len(row.written(l.name)))
		l.byGate[row.Gate] = append(l.byGate[row.Gate], row)
	}
	known, others := 0, 0
	for name, rows := range l.byGate {
		if !slices.ContainsFunc(rows, func(r *Row) bool { return l.version(r, l.since).IsZero() }) {
			slices.SortStableFunc(rows, func(a, b *Row) int { return l.version(a, l.since).Compare(l.version(b, l.since)) })
		}
		switch {
		case isGate(name):
			known++
		case !l.hasEnded(rows):
			others++
		}
	}
	return known > 0 && known >= others
}

// gateOf returns "" for a row that only heads others. A later period may leave out the name of the row above.
func (l *List) gateOf(row *Row, above string) string {
	filled := slices.DeleteFunc(row.values(), func(value string) bool { return value == "" })
	name := identifier.FindStringSubmatch(row.value(l.name))
	switch {
	case len(filled) < 2 || l.name >= len(row.cells):
		return ""
	case name != nil:
		return name[1]
	case row.written(l.name) == "":
		return above
	}
	return ""
}

// GivesStates is false for a list that only describes the gates. That counts beside one which gives their states.
func (l *List) GivesStates() bool { return l.stage != none || l.value != none }

// Line returns the line of the first table's header.
func (l *List) Line() int { return l.tables[0].header.Line }

// Gates returns the names that the list has rows for, in its order.
func (l *List) Gates() []string {
	var names []string
	for _, row := range l.rows() {
		if row.Gate != "" && l.byGate[row.Gate][0] == row {
			names = append(names, row.Gate)
		}
	}
	return names
}

// RowsOf returns a gate's rows, oldest first.
func (l *List) RowsOf(gate string) []*Row { return l.byGate[gate] }

// HasEnded reports whether the list says that a gate is gone.
func (l *List) HasEnded(gate string) bool { return l.byGate[gate] != nil && l.hasEnded(l.byGate[gate]) }

func (l *List) hasEnded(rows []*Row) bool {
	last := rows[len(rows)-1]
	return removedWord.MatchString(last.text) || l.stageOf(last) == removed || !l.version(last, l.until).IsZero() || !l.version(last, l.reached(removed)).IsZero()
}

// Covers reports whether the list is for gates at a stage. One with only alpha and beta gates may be meant so.
func (l *List) Covers(stage featuregates.Stage) bool {
	isLater := func(r *Row) bool { return isLate(l.stageOf(r)) }
	hasNoStages := l.stage == none && l.tables[0].stage == ""
	if only := l.tables[0].stage; len(l.tables) == 1 && only != "" {
		return stage == only
	}
	return !isLate(stage) || hasNoStages || l.isSplit() || l.reached(featuregates.GA) != none || slices.ContainsFunc(l.rows(), isLater)
}
