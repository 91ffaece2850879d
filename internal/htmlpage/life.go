package htmlpage

import (
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/lifeline"
	"github.com/gatelog/gatelog/internal/text/english"
)

// Segment is one stretch of the picture of a gate's life.
type Segment struct {
	// Stage is in lower case, or "removed".
	Stage, Title, Value, Versions string
	On                            bool
	// Releases is its length.
	Releases int
	From, To featuregates.Version
}

// NewSegment describes a state. A nil one is the gate's removal.
func NewSegment(spec *featuregates.Spec, versions string) Segment {
	if spec == nil {
		return Segment{Stage: "removed", Title: "Removed", Versions: versions, Releases: 1}
	}
	s := Segment{Stage: strings.ToLower(string(spec.Stage)), Title: string(spec.Stage), Value: english.OnOff(spec.Default), On: spec.Default, Versions: versions, Releases: 1}
	if spec.Locked {
		s.Value = "locked " + s.Value
	}
	return s
}

// Life returns the segments of a gate, the last of which lasts until newest.
func Life(gate featuregates.Gate, releases []featuregates.Version, newest featuregates.Version) []Segment {
	const longest = 6 // so that one long stretch does not squeeze the rest
	var segments []Segment
	for _, period := range lifeline.Periods(gate, releases) {
		versions, end := period.From.String(), period.To
		switch {
		case period.From.IsZero():
		case end.IsZero():
			versions, end = "since "+versions, newest
		case end != period.From:
			versions += "–" + end.String()
		}
		s := NewSegment(&period.Spec, versions)
		s.From, s.To, s.Releases = period.From, period.To, min(max(int(end.Minor())-int(period.From.Minor())+1, 1), longest)
		segments = append(segments, s)
	}
	if !gate.Removed.IsZero() {
		s := NewSegment(nil, "in "+gate.Removed.String())
		s.From = gate.Removed
		segments = append(segments, s)
	}
	return segments
}
