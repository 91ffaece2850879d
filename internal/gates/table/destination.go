package table

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

func (c *change) checkTable(life Life) {
	last := c.byGate[life.Name][len(c.byGate[life.Name])-1]
	target := c.tableFor(life.now().Stage)
	if target == nil && c.stage == none && !c.givesStage(last, life.now().Stage) {
		c.needsPerson = true // only a heading gives the stage, and none gives this one
	}
	// A row such as "Beta, deprecated" may stand in either table.
	isBoth := c.givesStage(last, life.now().Stage) && c.stageOf(last) != life.now().Stage
	if target == nil || target == last.grid || isBoth || life.IsDeprecated && c.stageOf(last) == featuregates.Deprecated {
		return
	}
	c.target = target
	if c.givesStage(last, life.now().Stage) {
		c.report(c.last(), "for other stages has %s, which is %s", life.Name, life.now().Stage)
	}
}

func (l *List) isSplit() bool { return l.tableFor(featuregates.GA) != nil }

// tableFor returns the table whose heading names a stage. Otherwise it returns
// nil, unless the list has one table for alpha and beta gates, and another for the rest.
func (l *List) tableFor(stage featuregates.Stage) *grid {
	if at := slices.IndexFunc(l.tables, func(g *grid) bool { return g.stage == stage }); at >= 0 && len(l.tables) > 1 && stage != "" {
		return l.tables[at]
	}
	if slices.ContainsFunc(l.tables, func(g *grid) bool { return g.stage == removed }) {
		return nil
	}
	if len(l.tables) != 2 || l.stage == none {
		return nil
	}
	early, late := map[*grid]int{}, map[*grid]int{}
	for _, rows := range l.byGate {
		if last := rows[len(rows)-1]; isLate(l.stageOf(last)) {
			late[last.grid]++
		} else {
			early[last.grid]++
		}
	}
	first, second := l.tables[0], l.tables[1]
	if late[first] > early[first] {
		first, second = second, first
	}
	// A table is for some stages if it has three gates of those for each that is out of place.
	const most = 3
	switch {
	case early[first] < most*late[first], late[second] < most*early[second]:
		return nil
	case isLate(stage):
		return second
	}
	return first
}

func (c *change) addRows(life Life) {
	c.faults = append(c.faults, Fault{Row: c.tables[0].header, Says: "has no row for " + life.Name})
	c.target = c.tableFor(life.now().Stage)
	if c.target == nil {
		open := slices.DeleteFunc(slices.Clone(c.tables), func(g *grid) bool { return g.stage != "" && g.stage != life.now().Stage })
		c.target, c.needsPerson = cmp.Or(cmp.Or(open...), c.tables[0]), len(open) != 1
	}
	periods := slices.Clone(life.Periods)
	periods[len(periods)-1].Version = cmp.Or(life.now().Version, life.Changed)
	c.lacksVersion = periods[len(periods)-1].Version.IsZero() && (c.since != none || c.reached(life.now().Stage) != none)
	if c.until == none {
		periods = periods[len(periods)-1:]
	}
	for _, period := range periods {
		c.startPeriod(period)
	}
	c.closePeriodsQuietly()
	for stage, column := range c.byStage {
		c.setVersion(c.last(), column, life.reached(stage))
	}
	if now := periods[len(periods)-1]; life.reached(now.Stage).IsZero() {
		c.setVersion(c.last(), c.reached(now.Stage), now.Version)
	}
}
