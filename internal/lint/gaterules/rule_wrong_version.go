package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var wrongVersion = rule{
	Rule: lint.Rule{
		Name:     "wrong-version",
		Severity: lint.Error,
		Summary:  "A new entry does not carry the version in development.",
		Doc: "It needs `--base`. A `1.0` entry for the time before a gate existed is fine, and so is a gate that was moved or renamed with its history, and an entry that a patch release or the release branch of its version carries. " +
			"Where the tags skip minor versions, as calendar versions do, any version after the last release is fine. A new stage line of an unversioned gate is judged too, as a warning.",
	},
	againstBase: true,
	needs: func(in *input, needs *Needs) {
		needs.AllOfBase = slices.ContainsFunc(in.ownGates, func(d decl.Declaration) bool {
			return !d.Dated()[0].Version.IsZero() && !in.baseGates.has(d.Name)
		})
		needMaintained(in, needs)
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.ownGates {
			checkStageLine(in, pass, d)
			for _, i := range newEntries(in, d) {
				if in.Building.IsZero() {
					pass.Skip(in.unknownVersion())
					return
				}
				version := d.Specs[i].Version
				isForBeforeItExisted := i == 0 && version.Minor() == 0 && version.Major() <= max(1, in.Building.Major())
				if in.mayBeNext(version) || isForBeforeItExisted || movedIn(in, d) || in.isBackported(d.Name, d.Specs[i]) {
					continue
				}
				f := finding(d.Name, d.Entries[i].Span, "the new entry of %s is for %s, but the version in development is %s; use that", d.Name, version, in.Building)
				if in.isReleased(version) {
					f.Message += ", or if a backport is planned, " + lint.WaiverAdvice("wrong-version", d.File)
				}
				pass.Report(f)
			}
		}
	},
}

func (in *input) mayBeNext(version featuregates.Version) bool {
	return !in.isReleased(version) && (in.IsBuildingAGuess || !in.Building.Before(version))
}

// newStageLine returns the line for a stage that the change gives to an unversioned gate, and its entry with that version.
func newStageLine(in *input, d decl.Declaration) (at decl.Span, spec featuregates.Spec, ok bool) {
	spec, _ = newest(d)
	before, _ := in.baseGates.find(d.Name)
	if was, _ := before.Current(); d.Versioned() || was.Stage == spec.Stage {
		return at, spec, false
	}
	for _, line := range d.Comment {
		stage, version, _ := line.Stage()
		isOld := slices.ContainsFunc(before.Comment, func(old decl.Line) bool { return old.Text == line.Text })
		if stage == spec.Stage && !version.IsZero() && !isOld {
			spec.Version = version
			return line.Span, spec, true
		}
	}
	return at, spec, false
}

func checkStageLine(in *input, pass *lint.Pass, d decl.Declaration) {
	switch at, spec, isNew := newStageLine(in, d); {
	case !isNew || movedIn(in, d):
	case in.Building.IsZero():
		pass.Skip(in.unknownVersion())
	case !in.mayBeNext(spec.Version) && countAlike(spec.Version, in.Building, false) && !in.isBackported(d.Name, spec):
		f := finding(d.Name, at, "the new stage line of %s is for %s, but the version in development is %s; use that", d.Name, spec.Version, in.Building)
		f.Severity = lint.Warning
		pass.Report(f)
	}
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
		return !in.gates.has(old.Name) && slices.Equal(old.Dated(), d.Dated())
	})
	_, moved := in.AllOfBase.Lookup(d.Name)
	copied := len(d.Specs) > 1 && in.Foreign(d.Name)
	return renamed || moved || copied || in.Base.Unreadable(d.Gate)
}

// needMaintained asks for what isBackported looks at.
func needMaintained(in *input, needs *Needs) {
	for _, d := range in.ownGates {
		if _, spec, isNew := newStageLine(in, d); isNew && in.isReleased(spec.Version) {
			needs.Maintained = append(needs.Maintained, spec.Version)
		}
		for _, i := range newEntries(in, d) {
			if version := d.Specs[i].Version; in.isReleased(version) && version.Minor() > 0 {
				needs.Maintained = append(needs.Maintained, version)
			}
		}
	}
}

// isBackported reports whether the last patch or the branch of an entry's version has the gate in that state.
func (in *input) isBackported(name string, spec featuregates.Spec) bool {
	return in.isPatchedTo(spec.Version, name, spec.SameState)
}

// isPatchedTo reports whether the last patch or the branch of a version has a gate in some state.
func (in *input) isPatchedTo(version featuregates.Version, name string, isState func(featuregates.Spec) bool) bool {
	return slices.ContainsFunc(in.Maintained[version], func(there featuregates.Registry) bool {
		gate, _ := there.Lookup(name)
		state, exists := gate.Current()
		return exists && isState(state)
	})
}
