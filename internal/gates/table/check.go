package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// Life is what the code and the releases say of a gate.
type Life struct {
	Name string
	// Periods are oldest first, and end with the present. One whose start is not known has no version.
	Periods []featuregates.Spec
	// AreEntries is set if those are the gate's own entries, and were not read from its comment.
	AreEntries bool
	// Released are the periods that the last releases show, and Building is the version in development, if it is known.
	Released []featuregates.Spec
	Building featuregates.Version
	// Changed is the release since which it has had its stage and default, if that is known.
	Changed featuregates.Version
	// StageChanged is the release since which it has had its stage, if that is known.
	StageChanged featuregates.Version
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

// doubtedVersion returns the version in a stage line such as "beta: v1.4" if the releases show another, or else zero.
func (life Life) doubtedVersion() featuregates.Version {
	if stated := life.reached(life.now().Stage); !life.AreEntries && !life.StageChanged.IsZero() && stated != life.StageChanged {
		return stated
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
	Edits []textedit.Edit
	// LacksVersion is set if that is because the date of the change is not known.
	LacksVersion bool
}

// Check compares the rows of a gate that exists with its life. The list of releases is needed to end a period before a version such as 2.0.
func (l *List) Check(life Life, releases []featuregates.Version) []Fault {
	c := l.change(life.Name, releases)
	c.doubted = life.doubtedVersion()
	if len(c.rows) == 0 {
		c.addRows(life)
		return c.finish()
	}
	c.checkVersions(life)
	c.checkState(life)
	c.checkStageColumn(life)
	c.closePeriods()
	c.checkEarlierPeriods(life)
	c.checkEnd(life)
	c.checkTable(life)
	return c.finish()
}

// CheckGone is Check for a name that is no gate. since is the first release without it, or zero if none is known to have had it.
func (l *List) CheckGone(name string, since featuregates.Version, releases []featuregates.Version) []Fault {
	c := l.change(name, releases)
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
		c.endPeriod(last, since)
	case l.tableFor(removed) != nil && l.tableFor(removed).stage == removed:
		c.target = l.tableFor(removed)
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
	if column := c.reached(now.Stage); column != none && c.version(last.was, column).IsZero() && !hasStage {
		c.setVersion(last, column, now.Version)
		c.lacksVersion = now.Version.IsZero()
	}
	c.lacksVersion = c.lacksVersion || c.until != none && now.Version.IsZero()
	if c.until == none || !c.version(last.was, c.since).Before(now.Version) {
		for _, row := range c.rows {
			if row == last || c.isCopy(row, last) {
				c.setState(row, now)
			}
		}
		return
	}
	// The table may be more than one step behind.
	steps := life.Periods
	if !life.AreEntries && life.Released != nil {
		steps = life.Released
	}
	for _, period := range steps {
		if c.version(last.was, c.since).Before(period.Version) && period.Version.Before(now.Version) && !c.givesStage(last.was, period.Stage) {
			c.startPeriod(period)
		}
	}
	c.startPeriod(now)
}

// isCopy reports whether two rows give one state, as for two programs, in a list that has no periods.
func (c *change) isCopy(a, b *draft) bool {
	return c.since == none && a.was.value(c.stage) == b.was.value(c.stage) && a.was.value(c.value) == b.was.value(c.value)
}

// checkStageColumn is for a list in which only the columns of releases show a gate's stage.
func (c *change) checkStageColumn(life Life) {
	last, stage := c.last(), life.now().Stage
	column := c.reached(stage)
	if c.stage != none || column == none || !noValue.MatchString(plain(last.cells[column])) {
		return
	}
	c.report(last, "does not say when %s became %s", life.Name, stage)
	c.setVersion(last, column, life.StageChanged)
	c.lacksVersion = c.lacksVersion || life.StageChanged.IsZero()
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
