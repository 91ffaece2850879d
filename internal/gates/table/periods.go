package table

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/english"
)

// moveEndBefore keeps the period before a row ending where that row now starts.
func (c *change) moveEndBefore(row *draft, was, now featuregates.Version) {
	if at := slices.Index(c.rows, row); at > 0 && c.version(c.rows[at-1].was, c.until) == was.AddMinor(-1) {
		c.setVersion(c.rows[at-1], c.until, releaseBefore(now, c.rows[at-1].since))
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
		// Some tables end a period in the release that starts the next.
		next := c.rows[i+1].since
		end, want := c.version(row.was, c.until), releaseBefore(next, row.since)
		isMended := row.cells[c.until] != row.was.written(c.until)
		if !end.IsZero() && !want.IsZero() && end != want && end != next && !isMended {
			c.report(row, "ends the %s period of %s in %s, although the next starts in %s", c.stageOf(row.was), life.Name, end, next)
			c.setVersion(row, c.until, want)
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
