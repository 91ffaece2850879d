package featuregates

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/internal/text/english"
)

// Change is a difference in one gate's stage, default or lock.
type Change struct {
	Gate string `json:"gate"`
	// From is nil for a new gate, and To for a removed one.
	From  *Spec    `json:"from"`
	To    *Spec    `json:"to"`
	Links []string `json:"links"`
	// Backdated is set for a new gate that changes a default. It is the earlier entry that records what the program did without the gate.
	Backdated *Spec `json:"backdated,omitempty"`
}

// ChangeKind names what matters most about a change.
type ChangeKind string

// The kinds of change. An operator may have to act on the first four.
const (
	ChangeRemoved    ChangeKind = "removed"
	ChangeLocked     ChangeKind = "locked"
	ChangePromoted   ChangeKind = "promoted"
	ChangeDefault    ChangeKind = "default-changed"
	ChangeDeprecated ChangeKind = "deprecated"
	ChangeAdded      ChangeKind = "added"
	// ChangeOther is a step back, such as a demotion or an unlocking.
	ChangeOther ChangeKind = "changed"
)

// Kind returns the first kind, in the order above, that describes the change.
// A new gate is [ChangeAdded], unless it changes a default.
func (c Change) Kind() ChangeKind {
	switch {
	case c.To == nil:
		return ChangeRemoved
	case c.Backdated != nil:
		return ChangeDefault
	case c.From == nil:
		return ChangeAdded
	case c.To.Locked && !c.From.Locked:
		return ChangeLocked
	case c.Promotes():
		return ChangePromoted
	case c.To.Default != c.From.Default:
		return ChangeDefault
	case c.To.Stage == Deprecated && c.From.Stage != Deprecated:
		return ChangeDeprecated
	}
	return ChangeOther
}

// Promotes reports whether the gate moved up to beta or GA.
func (c Change) Promotes() bool {
	if c.From == nil || c.To == nil {
		return false
	}
	switch c.From.Stage {
	case Alpha:
		return c.To.Stage == Beta || c.To.Stage == GA
	case Beta:
		return c.To.Stage == GA
	}
	return false
}

// Diff compares the current state of each gate, and sorts the changes by name.
// To compare two releases of one registry, pass the results of [Registry.At].
func Diff(from, to Registry) []Change {
	byName := map[string]*Change{}
	for _, gate := range from.Gates {
		if spec, ok := gate.Current(); ok {
			changeFor(byName, gate).From = &spec
		}
	}
	since := from.newestVersion()
	for _, gate := range to.Gates {
		if spec, ok := gate.Current(); ok {
			changeFor(byName, gate).To = &spec
			byName[gate.Name].Backdate(gate, since)
		}
	}
	changes := []Change{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		change := byName[name]
		unchanged := change.From != nil && change.To != nil && change.From.SameState(*change.To)
		if !unchanged {
			changes = append(changes, *change)
		}
	}
	return changes
}

// Backdate sets Backdated, for the change of a gate since a release.
func (c *Change) Backdate(gate Gate, since Version) {
	c.Backdated = nil
	if before, found := gate.Without(since); found && c.From == nil && c.To != nil && before.Default != c.To.Default {
		c.Backdated = &before
	}
}

// Without returns the entry that says how a release which lacked the gate behaved.
// If the release is not known, and so is zero, only an entry for X.0 counts.
func (g Gate) Without(release Version) (found Spec, ok bool) {
	current, _ := g.Current()
	for _, spec := range g.Specs {
		isEarlier := !spec.Version.IsZero() && spec.Version.Before(current.Version)
		if isEarlier && (!release.Before(spec.Version) || release.IsZero() && spec.Version.Minor() == 0) {
			found, ok = spec, true
		}
	}
	return found, ok
}

// newestVersion returns the release that a registry stands at, or else the latest that its entries name.
func (r Registry) newestVersion() Version {
	var newest Version
	for _, gate := range r.Gates {
		spec, _ := gate.Current()
		if own := cmp.Or(gate.AsOf, spec.Version); newest.Before(own) {
			newest = own
		}
	}
	return newest
}

// changeFor returns the gate's change in byName, adding one if need be. The
// gate's links, if it has any, replace those that the change had.
func changeFor(byName map[string]*Change, gate Gate) *Change {
	change := byName[gate.Name]
	if change == nil {
		change = &Change{Gate: gate.Name, Links: []string{}} // JSON then shows [], not null
		byName[gate.Name] = change
	}
	if len(gate.Links) > 0 {
		change.Links = slices.Clone(gate.Links)
	}
	return change
}

// String describes the change without naming the gate:
// "Alpha, off by default → Beta, on by default".
func (c Change) String() string {
	switch {
	case c.From == nil && c.To == nil:
		return ""
	case c.Backdated != nil:
		return english.OnOff(c.Backdated.Default) + " by default, with no gate → " + c.To.State()
	case c.From == nil:
		return c.To.State()
	case c.To == nil:
		return "was " + c.From.State()
	}
	return c.From.State() + " → " + c.To.State()
}
