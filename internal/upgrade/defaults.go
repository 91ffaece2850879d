package upgrade

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/settings"
)

// DefaultChange is a gate that the upgrade switches for those who do not set it.
type DefaultChange struct {
	featuregates.Change
	// Version is when it switches.
	Version featuregates.Version `json:"version"`
	// IsBackdated is set for a new gate whose earlier entry records what the program did without it. That entry is From.
	IsBackdated bool `json:"backdated,omitempty"`
}

// defaultChanges also lists new gates that are on, since their features arrive unasked.
func (c *catalog) defaultChanges(groups []settings.Group) []DefaultChange {
	var settings []settings.Setting
	for _, g := range groups {
		settings = append(settings, g.Settings...)
	}
	b := c.sharedBehaviour(groups)
	changes := []DefaultChange{}
	for _, gate := range c.Registry.Gates {
		before, existed := gate.Emulated(c.To, c.From)
		after, exists := c.specOf(gate, b)
		if !removedIn(gate, c.To).IsZero() {
			before, existed = gate.At(c.From)
			after, exists = lastingState(gate, c.From)
		}
		_, isSet := find(settings, gate.Name)
		_, isCovered := blanket(settings, after.Stage)
		if !exists || c.isUndecided(gate.Name) || isSet || isCovered || after.Default == before.Default {
			continue
		}
		change := featuregates.Change{Gate: gate.Name, To: &after, Links: append([]string{}, gate.Links...)}
		if existed {
			change.From = &before
		}
		_, hadGate := gate.At(c.From)
		changes = append(changes, DefaultChange{Change: change, Version: defaultSince(gate, b.emulated, after.Default).Version, IsBackdated: existed && !hadGate})
	}
	return changes
}

// lastingState returns the state that a gate left behind when it was removed, if it reached that state after a version.
// A gate that is neither locked nor GA at its end may take its feature with it.
func lastingState(gate featuregates.Gate, after featuregates.Version) (featuregates.Spec, bool) {
	last := gate.Specs[len(gate.Specs)-1]
	isLasting := last.Locked || last.Stage == featuregates.GA
	return last, isLasting && !gate.Removed.IsZero() && after.Before(last.Version)
}

// sharedBehaviour returns that of all the programs that were found, or else what gatelog itself was told.
func (c *catalog) sharedBehaviour(groups []settings.Group) behaviour {
	var found []behaviour
	for _, g := range groups {
		if g.File != "" {
			found = append(found, c.behaviourOf(g.Program, g.Versions))
		}
	}
	if len(slices.Compact(found)) == 1 {
		return found[0]
	}
	return c.behaviourOf("", nil)
}
