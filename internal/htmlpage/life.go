package htmlpage

import (
	"cmp"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/lifeline"
	"github.com/gatelog/gatelog/internal/text/english"
)

// Bar is the picture of a gate's life.
type Bar struct {
	// OnAxis is set if its columns are those of the page's axis.
	OnAxis   bool
	Columns  int
	Segments []Segment
	// History is the same in words, with any steps that lie before the axis.
	History []string
}

// Segment is a stretch of a Bar in which the gate has one state.
type Segment struct {
	// Stage is in lower case, or "removed" or "none". Title is the same as it is shown, and Short where there is no room.
	Stage, Title, Short string
	// Removal says how the gate ended, if this was its last state.
	Removal string
	// Value is the default in words, such as "on" or "locked off". State has the stage too.
	Value, State string
	On, Locked   bool
	// IsBackdated is set where there was no gate yet, and an entry records what the program did.
	IsBackdated bool
	// First and Last are its columns.
	First, Last int
}

// Width counts the segment's columns.
func (s Segment) Width() int { return s.Last - s.First + 1 }

// WideLabel returns as much of a segment's words as fits on a large screen or on paper.
// The style sheet does not choose by a container query, since Firefox then leaves segments out of a print.
func (b Bar) WideLabel(s Segment) string { return b.label(s, 70) }

// NarrowLabel is WideLabel for a phone.
func (b Bar) NarrowLabel(s Segment) string { return b.label(s, 42) }

// label is for a bar that is so many letters long.
func (b Bar) label(s Segment, letters int) string {
	const margin = 1
	room := letters*s.Width()/b.Columns - margin
	whole := strings.TrimSpace(s.Title + " " + s.Value)
	if s.IsBackdated {
		whole = s.Title + ", " + s.Value
	}
	for _, words := range []string{whole, s.Title} {
		if len(words) <= room {
			return words
		}
	}
	return s.Short
}

// newSegment describes a state. A nil one is the gate's removal.
func newSegment(spec *featuregates.Spec, first, last int) Segment {
	if spec == nil {
		return Segment{Stage: "removed", Title: "Removed", Short: "×", State: "Removed", First: first, Last: last}
	}
	value := english.OnOff(spec.Default)
	if spec.Locked {
		value = "locked " + value
	}
	short := map[featuregates.Stage]string{featuregates.Alpha: "α", featuregates.Beta: "β", featuregates.GA: "GA", featuregates.Deprecated: "D"}
	return Segment{
		Stage:   cmp.Or(strings.ToLower(string(spec.Stage)), "none"),
		Title:   string(spec.Stage),
		Short:   short[spec.Stage],
		Value:   value,
		State:   spec.State(),
		Removal: Removal(*spec),
		On:      spec.Default,
		Locked:  spec.Locked,
		First:   first,
		Last:    last,
	}
}

// backdatedSegment describes a stretch that an entry covers although the gate came later.
func backdatedSegment(spec *featuregates.Spec, first, last int) Segment {
	value := english.OnOff(spec.Default)
	return Segment{
		Stage:       "none",
		Title:       "No gate",
		Short:       "–",
		Value:       value,
		State:       value + " by default, with no gate",
		On:          spec.Default,
		IsBackdated: true,
		First:       first,
		Last:        last,
	}
}

// step returns words such as "Beta, on (1.4–1.6)".
func (s Segment) step(when string) string {
	return strings.Trim(s.Title+", "+s.Value, ", ") + " (" + when + ")"
}

// Bar draws a gate on the axis. One with no versions has a single segment, and is on none.
func (a Axis) Bar(gate featuregates.Gate) Bar {
	if spec, exists := gate.Current(); exists && !gate.Versioned() {
		return Bar{Columns: 1, Segments: []Segment{newSegment(&spec, 1, 1)}}
	}
	bar := Bar{OnAxis: true, Columns: len(a)}
	add := func(describe func(*featuregates.Spec, int, int) Segment, spec *featuregates.Spec, when string, holds func(featuregates.Version) bool) {
		first, last := a.Columns(holds)
		segment := describe(spec, first, last)
		bar.History = append(bar.History, segment.step(when))
		if first > 0 {
			bar.Segments = append(bar.Segments, segment)
		}
	}
	for _, period := range lifeline.Backdated(gate, a) {
		add(backdatedSegment, &period.Spec, "until "+period.To.String(), period.Contains)
	}
	for _, period := range lifeline.Periods(gate, a) {
		add(newSegment, &period.Spec, caption(period), period.Contains)
	}
	if !gate.Removed.IsZero() {
		add(newSegment, nil, gate.Removed.String(), gate.Removed.Equal)
	}
	return bar
}

// BeforeAndAfter draws a change that has no position on an axis, between the releases with two names.
func BeforeAndAfter(change featuregates.Change, previous, release string) Bar {
	var bar Bar
	add := func(spec *featuregates.Spec, when string) {
		bar.Columns++
		segment := newSegment(spec, bar.Columns, bar.Columns)
		bar.Segments = append(bar.Segments, segment)
		bar.History = append(bar.History, segment.step(when))
	}
	if change.From != nil {
		add(change.From, cmp.Or(previous, "before"))
	}
	add(change.To, release)
	return bar
}

func caption(period lifeline.Period) string {
	switch {
	case period.From.IsZero():
		return "until " + period.To.String()
	case period.To.IsZero():
		return "since " + period.Start()
	case period.To == period.From:
		return period.Start()
	case period.OrEarlier:
		return period.Start() + ", to " + period.To.String()
	}
	return period.From.String() + "–" + period.To.String()
}

// Removal says how a gate ended, since that tells whether its feature stays: "after it went GA and was locked on".
func Removal(last featuregates.Spec) string {
	value := english.OnOff(last.Default)
	switch {
	case last.Stage == featuregates.GA && last.Locked:
		return "after it went GA and was locked " + value
	case last.Stage == featuregates.GA:
		return "after it went GA, " + value + " by default"
	case last.Stage == featuregates.Deprecated && last.Locked:
		return "after it was deprecated and locked " + value
	case last.Stage == featuregates.Deprecated:
		return "after it was deprecated, " + value + " by default"
	}
	return "while it was " + last.State()
}
