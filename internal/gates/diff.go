package gates

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// ErrByVersion is wrapped in the error for a range whose ends a registry cannot be compared at.
var ErrByVersion = errors.New("this registry is compared by version")

// Diff is the gates at the two ends of a range, and what changed.
type Diff struct {
	// Before and After are the declarations at the two ends.
	Before, After decl.Set
	// Old and New are the gates in force at the two ends.
	Old, New featuregates.Registry
	Changes  []changelog.GateChange
	// HeldBack are the changes that are left out, since they may only reflect an unreadable declaration.
	HeldBack []featuregates.Change
	// Steps holds, by pull request, what it alone changed. It is nil until the changes are credited.
	Steps map[int][]featuregates.Change
	// ByVersion is set where the ends are two versions of one registry, not two commits.
	ByVersion bool
}

// NewDiff compares two sets of gates.
func NewDiff(before, after decl.Set) Diff {
	d := Diff{Before: before, After: after, Old: before.Registry(), New: after.Registry()}
	changes, heldBack := decl.Diff(before, after)
	d.setChanges(changes)
	d.HeldBack = heldBack
	return d
}

// HasGates reports whether any gate was read, at either end.
func (d Diff) HasGates() bool { return len(d.Before.Declarations)+len(d.After.Declarations) > 0 }

// IsComplete reports whether gates were read, and no change can have been missed.
func (d Diff) IsComplete() bool {
	return d.HasGates() && len(d.HeldBack)+len(d.After.Problems) == 0
}

// ReportNoneIn is ReportNone for the end of a range whose diff has no gates.
func (s *Source) ReportNoneIn(d Diff, r versions.Range) {
	if end, err := s.Earlier(r.To); err == nil && !d.HasGates() {
		s.ReportNone(end)
	}
}

// WarnOfNoneIn is ReportNoneIn for a job that is not about gates. It says nothing where there is no sign of any.
func (s *Source) WarnOfNoneIn(d Diff, r versions.Range) {
	if end, err := s.Earlier(r.To); err == nil && !d.HasGates() {
		s.warnOfNone(end)
	}
}

func (d *Diff) setChanges(changes []featuregates.Change) {
	d.Changes = []changelog.GateChange{}
	before := d.Old.ByName()
	after := d.New.ByName()
	for _, change := range changes {
		old := before[change.Gate]
		gate := after[change.Gate]
		d.Changes = append(d.Changes, changelog.GateChange{
			Change:      change,
			PRs:         []int{},
			Life:        life(old, gate),
			Description: cmp.Or(gate.Description, old.Description),
		})
	}
}

// backdate decides again which new gates change a default. featuregates.Diff had to guess the release that the range starts at.
func (d *Diff) backdate(since featuregates.Version) {
	after := d.New.ByName()
	for i, change := range d.Changes {
		if change.From != nil {
			continue
		}
		gate := after[change.Gate]
		d.Changes[i].Backdate(gate, since)
		if before, isBackdated := gate.Without(since); isBackdated {
			arrival := gate.Specs[slices.Index(gate.Specs, before)+1].Version
			d.Changes[i].Absent = []featuregates.Span{{Until: arrival}}
		}
	}
}

// dropBackdating is for a first release, before which there was no program to behave otherwise.
func (d *Diff) dropBackdating() {
	for i := range d.Changes {
		d.Changes[i].Backdated = nil
	}
}

// life returns all of a gate's entries that the two ends know. An end that lacks the gate gives the zero Gate.
func life(old, gate featuregates.Gate) []featuregates.Spec {
	switch {
	case gate.Name == "":
		return old.Specs
	case gate.Versioned():
		return gate.Specs
	}
	return slices.Concat(old.Specs, gate.Specs)
}

// ReadAhead starts the search that Diff will need, so that it runs while pull requests are read.
func (s *Source) ReadAhead(r versions.Range) {
	if s.file == "" {
		s.searchOfCommits(s.reader.FirstSearch()).ReadAhead([]string{r.To, cmp.Or(r.From, r.To)}, s.dirs())
	}
}

// Diff compares the gates at the ends of a range. A registry that has no past
// in git, or that is itself a history, is compared at the versions that name the ends.
func (s *Source) Diff(r versions.Range) (Diff, error) {
	after, err := s.Earlier(r.To)
	if err != nil {
		return Diff{}, err
	}
	switch {
	case s.file != "" && len(after.Declarations) == 0:
		// The file may have been written after the release, from the tags.
		now, err := s.At("")
		if err != nil {
			return Diff{}, err
		}
		if len(now.Releases) > 0 {
			return s.diffByVersion(now.Set, r.Previous, r.Version)
		}
	case s.IsOutside() || len(after.Releases) > 0:
		return s.diffByVersion(after.Set, r.Previous, r.Version)
	}
	var before Snapshot
	if r.From != "" {
		before, err = s.Earlier(r.From)
		if err != nil {
			return Diff{}, err
		}
	}
	if len(before.Declarations)+len(after.Declarations) == 0 && len(s.paths) > 0 {
		// A misspelt path must not pass for "no changes".
		if _, err := s.At(r.To); err != nil {
			return Diff{}, err
		}
	}
	d := NewDiff(before.Set, after.Set)
	if line, err := tagname.ParseLine(r.Previous); err == nil {
		d.backdate(s.project.Versions.GateVersion(line, d.New))
	}
	if r.From == "" {
		d.dropBackdating()
	}
	return d, nil
}

func (s *Source) diffByVersion(set decl.Set, from, to string) (Diff, error) {
	registry := set.Registry()
	old, err := s.stateIn(registry, from)
	if err != nil {
		return Diff{}, err
	}
	current, err := s.stateIn(registry, to)
	if err != nil {
		return Diff{}, err
	}
	d := Diff{Before: set, After: set, Old: old, New: current, ByVersion: true}
	d.setChanges(featuregates.Diff(old, current))
	whole := registry.ByName()
	for i, change := range d.Changes {
		d.Changes[i].Absent = whole[change.Gate].Absent
	}
	return d, nil
}

// stateIn returns a registry as it stood in the release with that name.
func (s *Source) stateIn(registry featuregates.Registry, release string) (featuregates.Registry, error) {
	line, err := tagname.ParseLine(release)
	if err != nil {
		return featuregates.Registry{}, fmt.Errorf("%w, and %w", ErrByVersion, err)
	}
	version := s.project.Versions.GateVersion(line, registry)
	if err := CheckCovers(registry, version); err != nil {
		return featuregates.Registry{}, err
	}
	return registry.At(version), nil
}

// WarnUnreadable warns of what could not be read at the later end, and of whole files at the earlier one.
func (d Diff) WarnUnreadable(log runlog.Log) {
	WarnUnreadable(log, d.After)
	for _, problem := range d.Before.Problems {
		inSameFile := func(p decl.Problem) bool { return p.Start.Filename == problem.Start.Filename }
		if problem.Gate == "" && !slices.ContainsFunc(d.After.Problems, inSameFile) {
			log.Warnf("%w, at the start of the range", problem)
		}
	}
	d.WarnHeldBack(log)
}

// WarnHeldBack names the changes that are left out.
func (d Diff) WarnHeldBack(log runlog.Log) {
	for _, change := range d.HeldBack {
		log.Warnf("%s seems to have been %s, and that is held back, since a declaration that cannot be read may be the same gate", change.Gate, change.Kind())
	}
}
