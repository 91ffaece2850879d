package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var wrongVersion = rule{
	Rule: lint.Rule{
		Name:     "wrong-version",
		Severity: lint.Error,
		Summary:  "A new entry does not carry the version in development.",
		Doc:      "It needs `--base`. A `1.0` entry for the time before a gate existed is fine, and so is a gate that was moved or renamed with its history.",
	},
	againstBase: true,
	needs: func(in *input, needs *Needs) {
		needs.AllOfBase = slices.ContainsFunc(in.ownGates, func(d decl.Declaration) bool {
			return d.Versioned() && !in.baseGates.has(d.Name)
		})
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.ownGates {
			for _, i := range newEntries(in, d) {
				if in.Building.IsZero() {
					pass.Skip(unknownVersion)
					return
				}
				version := d.Specs[i].Version
				isForBeforeItExisted := i == 0 && version.Minor() == 0 && version.Major() <= max(1, in.Building.Major())
				isWrong := in.isReleased(version) || in.Building.Before(version)
				if isWrong && !isForBeforeItExisted && !movedIn(in, d) {
					pass.Report(finding(d.Name, d.Entries[i].Span, "the new entry of %s is for %s, but the version in development is %s; use that", d.Name, version, in.Building))
				}
			}
		}
	},
}

// newEntries returns the indexes of the versioned entries that the change adds to a gate.
func newEntries(in *input, d decl.Declaration) []int {
	before, existed := in.baseGates.find(d.Name)
	if existed && !before.Versioned() {
		return nil // its entries are being given their versions in hindsight
	}
	var added []int
	for i, spec := range d.Specs {
		if !spec.Version.IsZero() && findSlot(before.Specs, spec) < 0 {
			added = append(added, i)
		}
	}
	return added
}

// movedIn reports whether a gate is new here, but brings its past from another name, package or project.
func movedIn(in *input, d decl.Declaration) bool {
	if in.baseGates.has(d.Name) {
		return false
	}
	renamed := slices.ContainsFunc(in.baseGates, func(old decl.Declaration) bool {
		return !in.gates.has(old.Name) && slices.Equal(old.Specs, d.Specs)
	})
	_, moved := in.AllOfBase.Lookup(d.Name)
	copied := len(d.Specs) > 1 && in.Foreign(d.Name)
	return renamed || moved || copied || in.Base.Unreadable(d.Gate)
}
