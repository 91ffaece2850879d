package decl

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
)

// Unreadable reports whether the gate may be declared where it could not be
// read, so that its absence from the set proves nothing.
func (s Set) Unreadable(gate featuregates.Gate) bool { return s.MayHide(gate, Set{}) }

// MayHide is Unreadable for a gate that another set has. A declaration with no
// name that was just as unreadable there cannot be this gate.
func (s Set) MayHide(gate featuregates.Gate, other Set) bool {
	isAbout := func(p Problem) bool { return p.Gate == gate.Name || p.IsWholeFile && p.Start.Filename == gate.File }
	return slices.ContainsFunc(s.Problems, isAbout) || s.countUnnamed(gate.File) > other.countUnnamed(gate.File)
}

func (s Set) countUnnamed(file string) int {
	count := 0
	for _, p := range s.Problems {
		if p.Gate == "" && p.Start.Filename == file {
			count++
		}
	}
	return count
}

// Diff is featuregates.Diff. It holds back the additions and removals that may only reflect an unreadable declaration.
func Diff(from, to Set) (changes, heldBack []featuregates.Change) {
	before := from.Registry()
	after := to.Registry()
	old := before.ByName()
	current := after.ByName()
	for _, change := range featuregates.Diff(before, after) {
		if change.To == nil && to.MayHide(old[change.Gate], from) || change.From == nil && from.MayHide(current[change.Gate], to) {
			heldBack = append(heldBack, change)
		} else {
			changes = append(changes, change)
		}
	}
	return changes, heldBack
}
