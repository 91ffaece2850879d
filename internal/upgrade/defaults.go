package upgrade

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// DefaultChange is a gate that the upgrade switches for those who do not set it.
type DefaultChange struct {
	featuregates.Change
	// Version is when it switches.
	Version featuregates.Version `json:"version"`
}

// defaultChanges also lists new gates that are on, since their features arrive unasked.
func (c *catalog) defaultChanges(groups []Group) []DefaultChange {
	var settings []Setting
	for _, g := range groups {
		settings = append(settings, g.Settings...)
	}
	emulated := cmp.Or(sharedEmulation(groups), c.Emulated, c.To)
	changes := []DefaultChange{}
	for _, gate := range c.Registry.Gates {
		after, exists := gate.Emulated(c.To, emulated)
		before, existed := gate.Emulated(c.To, c.From)
		_, isSet := find(settings, gate.Name)
		_, isCovered := blanket(settings, after.Stage)
		if !exists || isSet || isCovered || after.Default == before.Default {
			continue
		}
		change := featuregates.Change{Gate: gate.Name, To: &after, Links: append([]string{}, gate.Links...)}
		if existed {
			change.From = &before
		}
		changes = append(changes, DefaultChange{Change: change, Version: defaultSince(gate, emulated, after.Default)})
	}
	return changes
}

// sharedEmulation returns the version that every group emulates, or zero if they differ.
func sharedEmulation(groups []Group) featuregates.Version {
	if len(groups) == 0 || slices.ContainsFunc(groups, func(g Group) bool { return g.Emulated != groups[0].Emulated }) {
		return featuregates.Version{}
	}
	return groups[0].Emulated
}
