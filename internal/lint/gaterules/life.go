package gaterules

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/table"
)

// periodsOf returns the states that a gate has had, up to the version in development.
func (in *input) periodsOf(d decl.Declaration) []featuregates.Spec {
	var periods []featuregates.Spec
	for _, spec := range d.Dated() {
		last := len(periods) - 1
		switch {
		case last < 0:
			periods = append(periods, spec)
		case d.Versioned() && !in.Building.IsZero() && !in.IsBuildingAGuess && in.Building.Before(spec.Version):
		case periods[last].Version == spec.Version:
			periods[last] = spec
		case !looksAlike(periods[last], spec):
			periods = append(periods, spec)
		}
	}
	return periods
}

// needDates asks for the releases and patches that show when each gate changed.
func needDates(in *input, needs *Needs) {
	needPast(in, needs)
	if !in.Released.IsZero() {
		needs.Maintained = append(needs.Maintained, in.Released)
	}
}

// startOf returns the version since which a gate has been as it is now, by some measure, or zero.
// isExact is false if it has been so in every release that was read, or came to be so in a patch release.
func (in *input) startOf(d decl.Declaration, isAlike func(a, b featuregates.Spec) bool) (start featuregates.Version, isExact bool) {
	now, _ := newest(d)
	isAsNow := func(spec featuregates.Spec) bool { return isAlike(spec, now) }
	if d.Versioned() {
		return since(d, isAsNow), true
	}
	if before, existed := in.baseGates.find(d.Name); in.Base != nil && (!existed || !isAsNow(before.Specs[len(before.Specs)-1])) {
		return in.Building, true
	}
	for _, release := range in.past {
		switch {
		case len(release.gates) == 0: // they were in another folder then
			return start, false
		case release.gates.has(d.Name) && isAsNow(release.stateOf(d.Name)):
			start = release.version
		case start.IsZero() && in.isPatchedTo(release.version, d.Name, isAsNow):
			return release.version, false
		default:
			return cmp.Or(start, in.Building), true
		}
	}
	return start, false
}

// isElsewhere reports whether a name may be a gate although it is not among those being
// linted: one of another folder, of a dependency, of component-base itself, or of a declaration that could not be read.
func (in *input) isElsewhere(name string) bool {
	other, isDeclared := in.AllOfHead.Lookup(name)
	if decl.IsBlanket(name) || isDeclared && other.Removed.IsZero() || in.Code != nil && in.Code.Undeclared[name] {
		return true
	}
	if before, existed := in.baseGates.find(name); existed {
		return in.Head.MayHide(before.Gate, *in.Base)
	}
	return slices.ContainsFunc(in.Head.Problems, func(p decl.Problem) bool { return p.Gate == name || p.IsWholeFile && !p.IsLost })
}

// releasedPeriods returns the states that the last releases show a gate to have come into, oldest first.
func (in *input) releasedPeriods(name string) []featuregates.Spec {
	var periods []featuregates.Spec
	for i := len(in.past) - 2; i >= 0; i-- {
		release, before := in.past[i], in.past[i+1]
		state := release.stateOf(name)
		state.Version = release.version
		// A release with no gates at all kept them in another folder, so it shows no change.
		if release.gates.has(name) && len(before.gates) > 0 && !looksAlike(before.stateOf(name), state) {
			periods = append(periods, state)
		}
	}
	return periods
}

func hasSameStage(a, b featuregates.Spec) bool { return a.Stage == b.Stage }

// looksAlike compares what a table shows of a state.
func looksAlike(a, b featuregates.Spec) bool { return a.Stage == b.Stage && a.Default == b.Default }

// goneSince returns the first version without a gate that the project had. That is zero if it is not known.
func (in *input) goneSince(name string) (since featuregates.Version, hadIt bool) {
	if removed, isRecorded := in.recorded.find(name); isRecorded {
		return removed.Removed, true
	}
	since = in.Building
	if in.baseGates.has(name) {
		return since, true
	}
	for _, release := range in.past {
		if release.gates.has(name) {
			return since, true
		}
		since = release.version
	}
	return featuregates.Version{}, false
}

func (in *input) wasEverGate(name string) bool {
	_, hadIt := in.goneSince(name)
	return hadIt || slices.ContainsFunc(in.Mentions.Lists, func(l *table.List) bool { return l.HasEnded(name) })
}

// withDatedLock gives an unversioned gate the release since which it has been locked.
func (in *input) withDatedLock(d decl.Declaration) decl.Declaration {
	if !d.Versioned() {
		d.Specs = slices.Clone(d.Specs)
		d.Specs[0].Version = in.past.lockOf(d.Name)
	}
	return d
}
