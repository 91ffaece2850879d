package table

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/lifeline"
	"github.com/gatelog/gatelog/internal/text/english"
)

// moveEndBefore keeps the period before a row ending where that row now starts.
func (c *change) moveEndBefore(row *draft, was, now featuregates.Version) {
	at := slices.Index(c.rows, row)
	if at == 0 {
		return
	}
	before := c.rows[at-1]
	if end := c.version(before.was, c.until); !end.IsZero() && end == c.endOf(before.since, was) {
		c.endPeriod(before, now)
	}
}

// checkEnd reopens the present period of a row that is otherwise right.
func (c *change) checkEnd(life Life) {
	if len(c.faults) > 0 {
		return
	}
	if end := c.version(c.last().was, c.until); end.Major() == life.Building.Major() && !end.IsZero() && end.Before(life.Building) {
		c.report(c.last(), "ends the %s period of %s in %s, but the gate is still there", c.stageOf(c.last().was), life.Name, end)
		c.setVersion(c.last(), c.until, featuregates.Version{})
	}
}

// checkEarlierPeriods compares their defaults and their ends with the gate's entries.
func (c *change) checkEarlierPeriods(life Life) {
	if c.until == none || !life.AreEntries {
		return
	}
	for i, row := range c.rows[:len(c.rows)-1] {
		if row.was == nil {
			return
		}
		at := slices.IndexFunc(life.Periods, func(p featuregates.Spec) bool { return p.Version == row.since && p.Stage == c.stageOf(row.was) })
		if at < 0 {
			continue
		}
		if period := life.Periods[at]; !c.givesDefault(row.was, period.Default) {
			c.report(row, "says that %s was %s by default in %s, but its entry says %s", life.Name, english.OnOff(!period.Default), period.Version, english.OnOff(period.Default))
			c.setState(row, period)
		}
		// Either way of ending a period is true, whichever the list prefers.
		next := c.rows[i+1].since
		end, want := c.version(row.was, c.until), c.lastReleaseOf(row.since, next)
		isMended := row.cells[c.until] != row.was.written(c.until)
		if !end.IsZero() && !want.IsZero() && end != want && end != next && !isMended {
			c.report(row, "ends the %s period of %s in %s, although the next starts in %s", c.stageOf(row.was), life.Name, end, next)
			c.endPeriod(row, next)
		}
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
			c.endPeriod(before, row.since)
		}
	}
}

// endOf returns what this list gives as the end of a period, or zero if that is not known.
func (c *change) endOf(start, next featuregates.Version) featuregates.Version {
	if c.endsWhereNextStarts() {
		return next
	}
	return c.lastReleaseOf(start, next)
}

// lastReleaseOf returns the last release of a period. That is zero if a version such as 2.0 comes next, and no earlier release is known.
func (c *change) lastReleaseOf(start, next featuregates.Version) featuregates.Version {
	isEarlier := func(release featuregates.Version) bool { return release.Before(next) }
	switch {
	case !start.Before(next):
		return start
	case next.Minor() == 0 && !slices.ContainsFunc(c.releases, isEarlier):
		return featuregates.Version{}
	}
	return lifeline.ReleaseBefore(next, start, c.releases)
}

// endsWhereNextStarts reports whether most periods end in the release that starts the next, and not in the one before.
func (l *List) endsWhereNextStarts() bool {
	overlapping, apart := 0, 0
	for _, rows := range l.byGate {
		for i, next := range rows[1:] {
			switch end := l.version(rows[i], l.until); {
			case end.IsZero():
			case end == l.version(next, l.since):
				overlapping++
			default:
				apart++
			}
		}
	}
	return overlapping > apart
}

// endPeriod fills in the end of a row's period, which lasts up to another version.
func (c *change) endPeriod(row *draft, next featuregates.Version) {
	end := c.endOf(row.since, next)
	c.lacksVersion = c.lacksVersion || end.IsZero()
	c.setVersion(row, c.until, end)
}
