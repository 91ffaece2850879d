package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// change is the rows of one gate, on their way to being right.
type change struct {
	*List
	gate     string
	releases []featuregates.Version
	rows     []*draft
	// doubted is a version that the gate's comment gives and the releases contradict. A fix that would write it is withheld.
	doubted featuregates.Version
	// target is the table that they belong in, if that is not where they are.
	target *grid
	// faults are mended by the change, and unmended are not.
	faults, unmended []Fault
	// Either of these withholds the fix: it would leave a cell false, or it needs a release that is not known.
	needsPerson, lacksVersion bool
}

// draft is a row that may change. A new one has nil for was.
type draft struct {
	was   *Row
	cells []string
	since featuregates.Version
}

func (l *List) change(gate string, releases []featuregates.Version) *change {
	c := &change{List: l, gate: gate, releases: releases}
	for _, row := range l.byGate[gate] {
		d := &draft{was: row, since: l.version(row, l.since)}
		for column := range max(len(row.cells), len(row.grid.header.cells)) {
			d.cells = append(d.cells, row.written(column))
		}
		c.rows = append(c.rows, d)
	}
	return c
}

func (c *change) last() *draft { return c.rows[len(c.rows)-1] }

func (c *change) report(at *draft, format string, args ...any) {
	c.faults = append(c.faults, Fault{Row: at.was, Says: fmt.Sprintf(format, args...)})
}

func (c *change) isOpen(d *draft) bool {
	return c.until != none && noValue.MatchString(plain(d.cells[c.until]))
}

func (c *change) setVersion(d *draft, column int, version featuregates.Version) {
	if column == none {
		return
	}
	c.needsPerson = c.needsPerson || !version.IsZero() && version == c.doubted
	d.cells[column] = c.versionCell(d.cells[column], column, version)
	if column == c.since {
		d.since = version
	}
}

func (c *change) setState(d *draft, state featuregates.Spec) {
	if c.stage != none && state.Stage != "" && parseStage(stageWord.FindString(d.cells[c.stage])) != state.Stage {
		cell, ok := c.stageCell(d.cells[c.stage], state.Stage)
		d.cells[c.stage], c.needsPerson = cell, c.needsPerson || !ok
	}
	switch {
	case c.value == none:
	case state.Stage == removed:
		d.cells[c.value] = ""
	default:
		d.cells[c.value] = c.defaultCell(d.cells[c.value], state.Default)
	}
}

// startPeriod adds a row. The cells that gatelog does not know start empty, since those of the period before may be false now.
func (c *change) startPeriod(state featuregates.Spec) {
	d := &draft{cells: make([]string, len(c.tables[0].header.cells))}
	if len(c.rows) == 0 {
		d.cells[c.name] = c.dressed(c.gate, identifier, c.name)
	} else {
		for _, column := range c.carriedOver() {
			d.cells[column] = c.last().cells[column]
		}
	}
	c.setState(d, state)
	c.setVersion(d, c.since, state.Version)
	c.setVersion(d, c.until, featuregates.Version{})
	c.rows = append(c.rows, d)
}

// finish gives the edits to the first fault.
func (c *change) finish() []Fault {
	switch {
	case len(c.faults) == 0:
	case c.needsPerson || c.lacksVersion:
		c.faults[0].LacksVersion = c.lacksVersion
	default:
		c.faults[0].Edits = c.edits()
	}
	return append(c.faults, c.unmended...)
}

func (c *change) edits() []textedit.Edit {
	var edits []textedit.Edit
	old := c.byGate[c.gate]
	if c.target != nil || len(c.rows) == 0 {
		for _, row := range old {
			edits = append(edits, textedit.Edit{Start: row.start, End: row.end})
		}
		for _, d := range c.rows {
			edits = append(edits, c.insertion(c.target, c.rowBefore(c.target), d))
		}
		return edits
	}
	for _, d := range c.rows[:len(old)-1] {
		if !d.isAsItWas() {
			edits = append(edits, textedit.Edit{Start: d.was.start, End: d.was.start + len(d.was.text), Text: d.line(d.was.grid)})
		}
	}
	// The last row and the new ones make one edit, so that no other gate's new row comes between them.
	last := old[len(old)-1]
	var lines []string
	for _, d := range c.rows[len(old)-1:] {
		lines = append(lines, d.line(last.grid))
	}
	if c.isNewestFirst() {
		slices.Reverse(lines)
	}
	edit := textedit.Edit{Start: last.start, End: last.start + len(last.text), Text: strings.Join(lines, "\n")}
	if len(lines) > 1 && edit.End < last.end {
		edit.End, edit.Text = last.end, edit.Text+"\n"
	}
	return append(edits, edit)
}

// isNewestFirst reports whether the gate's latest period stands above the one before it, in the same table.
func (c *change) isNewestFirst() bool {
	old := c.byGate[c.gate]
	if len(old) < 2 {
		return false
	}
	earlier, last := old[len(old)-2], old[len(old)-1]
	return earlier.grid == last.grid && last.Line < earlier.Line
}

func (d *draft) isAsItWas() bool {
	for column, text := range d.cells {
		if d.was == nil || text != d.was.written(column) {
			return false
		}
	}
	return true
}

func (d *draft) line(g *grid) string {
	if d.isAsItWas() {
		return d.was.text
	}
	return g.line(d.was, d.cells)
}

// insertion puts a row below another, or first in its table if that is nil.
func (c *change) insertion(g *grid, below *Row, d *draft) textedit.Edit {
	line := g.line(nil, d.cells)
	switch {
	case below != nil && below.end == below.start+len(below.text): // the page ends with no line feed
		return textedit.Edit{Start: below.end, End: below.end, Text: "\n" + line}
	case below != nil:
		return textedit.Edit{Start: below.end, End: below.end, Text: line + "\n"}
	case len(g.rows) > 0:
		return textedit.Edit{Start: g.rows[0].start, End: g.rows[0].start, Text: line + "\n"}
	}
	return textedit.Edit{Start: g.end, End: g.end, Text: line + "\n"}
}

// rowBefore returns the row that the gate's are to follow: the last, unless the table is in alphabetical order.
func (c *change) rowBefore(g *grid) *Row {
	byName := func(a, b *Row) int { return strings.Compare(strings.ToLower(a.Gate), strings.ToLower(b.Gate)) }
	const few = 2 // are in order by chance
	at := len(g.rows)
	if len(g.rows) > few && slices.IsSortedFunc(g.rows, byName) {
		at, _ = slices.BinarySearchFunc(g.rows, &Row{Gate: c.gate}, byName)
	}
	if at == 0 {
		return nil
	}
	return g.rows[at-1]
}
