package htmlpage

import (
	"cmp"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/lifeline"
	"github.com/gatelog/gatelog/internal/text/english"
)

// Segment is one stretch of the picture of a gate's life.
type Segment struct {
	// Stage is in lower case, or "removed" or "none". Title is the same, as it is shown.
	Stage, Title string
	// Value is the default in words, such as "on" or "locked off".
	Value string
	// Versions is the caption, such as "1.4–1.6" or "since 1.7".
	Versions string
	On       bool
	// Releases is its width, counted in releases.
	Releases int
	From, To featuregates.Version
}

// NewSegment describes a state. A nil one is the gate's removal.
func NewSegment(spec *featuregates.Spec, versions string) Segment {
	if spec == nil {
		return Segment{Stage: "removed", Title: "Removed", Versions: versions, Releases: 1}
	}
	value := english.OnOff(spec.Default)
	if spec.Locked {
		value = "locked " + value
	}
	return Segment{
		Stage:    cmp.Or(strings.ToLower(string(spec.Stage)), "none"),
		Title:    string(spec.Stage),
		Value:    value,
		Versions: versions,
		On:       spec.Default,
		Releases: 1,
	}
}

// Life returns the segments of a gate, the last of which lasts until newest.
func Life(gate featuregates.Gate, releases []featuregates.Version, newest featuregates.Version) []Segment {
	var segments []Segment
	for _, period := range lifeline.Periods(gate, releases) {
		segment := NewSegment(&period.Spec, caption(period))
		segment.From = period.From
		segment.To = period.To
		segment.Releases = width(period, newest)
		segments = append(segments, segment)
	}
	if !gate.Removed.IsZero() {
		removal := NewSegment(nil, "in "+gate.Removed.String())
		removal.From = gate.Removed
		segments = append(segments, removal)
	}
	return segments
}

func caption(period lifeline.Period) string {
	switch {
	case period.From.IsZero():
		return ""
	case period.To.IsZero():
		return "since " + period.Start()
	case period.To == period.From:
		return period.Start()
	case period.OrEarlier:
		return period.Start() + ", to " + period.To.String()
	}
	return period.From.String() + "–" + period.To.String()
}

// width counts a period's releases, up to a limit so that one long period does not squeeze the rest.
func width(period lifeline.Period, newest featuregates.Version) int {
	const widest = 6
	end := period.To
	if end.IsZero() && !period.From.IsZero() {
		end = newest
	}
	releases := int(end.Minor()) - int(period.From.Minor()) + 1
	return min(max(releases, 1), widest)
}
