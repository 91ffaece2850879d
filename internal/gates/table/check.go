package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/english"
)

// Life is what the code and the releases say of a gate.
type Life struct {
	Name string
	// Periods are oldest first, and end with the present. One whose start is not known has no version.
	Periods []featuregates.Spec
	// AreEntries is set if those are the gate's own entries, and were not read from its comment.
	AreEntries bool
	// Changed is the release since which it has had its stage and default, if that is known.
	Changed featuregates.Version
	// IsDeprecated is set if its comment says so, whatever its stage.
	IsDeprecated bool
}

func (life Life) now() featuregates.Spec { return life.Periods[len(life.Periods)-1] }

// reached returns when a gate entered a stage, or zero.
func (life Life) reached(stage featuregates.Stage) featuregates.Version {
	for _, period := range life.Periods {
		// An entry for 1.0 may stand for the time before the gate existed.
		if period.Stage == stage && (period.Version.Minor() > 0 || !life.AreEntries) {
			return period.Version
		}
	}
	return featuregates.Version{}
}

// Fault is one thing that a list gets wrong.
type Fault struct {
	// Row is the list's first header if the fault is that a row is missing.
	Row *Row
	// Says follows "the table", as in "has no row for Cache".
	Says string
	// Edits mend all of that gate's faults. They are nil where only a person can.
	Edits []Edit
}

// Check compares the rows of a gate that exists with its life.
func (l *List) Check(life Life) []Fault {
	c := l.change(life.Name)
	if len(c.rows) == 0 {
		c.addRows(life)
		return c.finish()
	}
	c.checkVersions(life)
	c.checkState(life)
	c.closePeriods()
	c.checkTable(life)
	return c.finish()
}

// CheckGone is Check for a name that is no gate. since is the first release without it, or zero if none is known to have had it.
func (l *List) CheckGone(name string, since featuregates.Version) []Fault {
	c := l.change(name)
	if l.HasEnded(name) {
		return nil
	}
	last := c.last()
	if since.IsZero() {
		return []Fault{{Row: last.was, Says: fmt.Sprintf("has a row for %s, which is no gate", name)}}
	}
	c.report(last, "still lists %s, which is gone since %s", name, since)
	hasRemoved := slices.ContainsFunc(l.rows(), func(r *Row) bool { return l.stageOf(r) == removed })
	switch {
	case l.reached(removed) != none:
		c.setVersion(last, l.reached(removed), since)
	case l.until != none && hasRemoved:
		c.startPeriod(featuregates.Spec{Stage: removed, Version: since})
		c.closePeriodsQuietly()
		c.target = l.tableFor(removed)
	case l.until != none && slices.ContainsFunc(l.Gates(), l.HasEnded):
		c.setVersion(last, l.until, releaseBefore(since, l.version(last.was, l.since)))
	case hasRemoved:
		c.setState(last, featuregates.Spec{Stage: removed})
	default:
		c.rows = nil
	}
	return c.finish()
}

func (c *change) checkState(life Life) {
	last, now := c.last(), life.now()
	hasStage := c.givesStage(last.was, now.Stage) || life.IsDeprecated && c.givesStage(last.was, featuregates.Deprecated)
	hasDefault := c.givesDefault(last.was, now.Default)
	switch {
	case hasStage && hasDefault:
		return
	case hasStage:
		c.report(last, "says that %s is %s by default, but it is %s", life.Name, english.OnOff(!now.Default), english.OnOff(now.Default))
		now.Stage, now.Version = c.stageOf(last.was), life.Changed
	default:
		c.report(last, "says that %s is %s, but it is %s", life.Name, c.stageOf(last.was), now.State())
		now.Version = cmp.Or(life.reached(now.Stage), life.Changed)
		if !c.version(last.was, c.since).Before(now.Version) {
			now.Version = life.Changed // it has gone back to a stage that it had before
		}
	}
	if column := c.reached(now.Stage); c.version(last.was, column).IsZero() && !hasStage {
		c.setVersion(last, column, now.Version)
	}
	if c.until == none || !c.version(last.was, c.since).Before(now.Version) {
		c.setState(last, now)
		return
	}
	// The table may be more than one step behind.
	for _, period := range life.Periods {
		if c.version(last.was, c.since).Before(period.Version) && period.Version.Before(now.Version) && period.Stage != c.stageOf(last.was) {
			c.startPeriod(period)
		}
	}
	c.startPeriod(now)
}

// checkVersions compares when each stage began. A comment is as often wrong as a table, so only entries mend one.
func (c *change) checkVersions(life Life) {
	for _, stage := range []featuregates.Stage{featuregates.Alpha, featuregates.Beta, featuregates.GA, featuregates.Deprecated} {
		row, column := c.last(), c.reached(stage)
		if at := slices.IndexFunc(c.rows, func(r *draft) bool { return c.stageOf(r.was) == stage }); at >= 0 && c.until != none {
			row, column = c.rows[at], c.since
		}
		listed, reached := c.version(row.was, column), life.reached(stage)
		switch {
		case column == none, reached.IsZero(), listed == reached:
		case listed.IsZero() && c.givesStage(c.last().was, life.now().Stage):
			c.report(row, "does not say that %s became %s in %s", life.Name, stage, reached)
			c.setVersion(row, column, reached)
		case listed.IsZero():
			c.setVersion(row, column, reached) // checkState reports it
		case listed.Major() != reached.Major() && !life.AreEntries:
		case life.AreEntries:
			c.report(row, "says that %s became %s in %s, but its entry says %s", life.Name, stage, listed, reached)
			c.setVersion(row, column, reached)
			c.moveEndBefore(row, listed, reached)
		default:
			says := fmt.Sprintf("says that %s became %s in %s, but its comment says %s", life.Name, stage, listed, reached)
			c.unmended = append(c.unmended, Fault{Row: row.was, Says: says})
		}
	}
}

// moveEndBefore keeps the period before a row ending where that row now starts.
func (c *change) moveEndBefore(row *draft, was, now featuregates.Version) {
	if at := slices.Index(c.rows, row); at > 0 && c.version(c.rows[at-1].was, c.until) == was.AddMinor(-1) {
		c.setVersion(c.rows[at-1], c.until, releaseBefore(now, c.rows[at-1].since))
	}
}

func (c *change) closePeriods() {
	for i, row := range c.rows[1:] {
		if before := c.rows[i]; c.isOpen(before) && row.was != nil && !row.since.IsZero() {
			c.report(before, "leaves the %s period of %s open, although another starts in %s", c.stageOf(before.was), row.was.Gate, row.since)
		}
	}
	c.closePeriodsQuietly()
}

func (c *change) closePeriodsQuietly() {
	for i, row := range c.rows[1:] {
		if before := c.rows[i]; c.isOpen(before) && !row.since.IsZero() {
			c.setVersion(before, c.until, releaseBefore(row.since, before.since))
		}
	}
}

// releaseBefore cannot tell what came before a new major version, and then gives zero.
func releaseBefore(version, atLeast featuregates.Version) featuregates.Version {
	if !atLeast.Before(version) {
		return atLeast
	}
	if version.Minor() == 0 {
		return featuregates.Version{}
	}
	return version.AddMinor(-1)
}

func (c *change) checkTable(life Life) {
	last := c.byGate[life.Name][len(c.byGate[life.Name])-1]
	target := c.tableFor(life.now().Stage)
	if target == nil || target == last.grid || life.IsDeprecated && c.stageOf(last) == featuregates.Deprecated {
		return
	}
	c.target = target
	if c.givesStage(last, life.now().Stage) {
		c.report(c.last(), "for other stages has %s, which is %s", life.Name, life.now().Stage)
	}
}

// tableFor returns nil unless the list has one table for alpha and beta gates, and another for the rest.
func (l *List) tableFor(stage featuregates.Stage) *grid {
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
	const most = 3 // for each that is out of place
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
	c.target = cmp.Or(c.tableFor(life.now().Stage), c.tables[len(c.tables)-1])
	periods := slices.Clone(life.Periods)
	periods[len(periods)-1].Version = cmp.Or(life.now().Version, life.Changed)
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
