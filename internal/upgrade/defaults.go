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
func (c *checker) defaultChanges(groups []Group) []DefaultChange {
	var settings []Setting
	emulated := cmp.Or(c.Emulated, c.To)
	for _, g := range groups {
		settings = append(settings, g.Settings...)
	}
	if len(groups) > 0 && !slices.ContainsFunc(groups, func(g Group) bool { return g.Emulated != groups[0].Emulated }) {
		emulated = cmp.Or(groups[0].Emulated, emulated)
	}
	p := process{checker: c, emulated: emulated}
	changes := []DefaultChange{}
	for _, gate := range c.Registry.Gates {
		after, exists := gate.Emulated(c.To, emulated)
		before, existed := gate.Emulated(c.To, c.From)
		_, set := find(settings, gate.Name)
		_, covered := blanket(settings, after.Stage)
		if !exists || set || covered || after.Default == before.Default {
			continue
		}
		change := DefaultChange{Change: featuregates.Change{Gate: gate.Name, To: &after, Links: append([]string{}, gate.Links...)}}
		if change.Version = p.since(gate, func(spec featuregates.Spec) bool { return spec.Default == after.Default }); existed {
			change.From = &before
		}
		changes = append(changes, change)
	}
	return changes
}
