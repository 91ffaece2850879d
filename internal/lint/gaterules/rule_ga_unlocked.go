package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var gaUnlocked = rule{
	Rule: lint.Rule{
		Name:     "ga-unlocked",
		Severity: lint.Warning,
		Summary:  "A gate is GA and can still be switched.",
		Doc:      "The removal window starts at the lock. A gate may stay unlocked for the first release in which it is on by default, so that users have a way back.",
	},
	needs: func(in *input, needs *Needs) {
		for _, d := range unlockedGA(in) {
			if spec, _ := newest(d); spec.Default && !d.Versioned() {
				needs.Releases = append(needs.Releases, in.Building.AddMinor(-1))
			}
		}
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range unlockedGA(in) {
			spec, at := newest(d)
			if spec.Default && isNewlyOn(in, pass, d) {
				continue
			}
			pass.Report(finding(d.Name, at, "%s is GA but not locked; lock it to its default", d.Name))
		}
	},
}

func unlockedGA(in *input) gateList {
	return slices.DeleteFunc(slices.Clone(in.policed), func(d decl.Declaration) bool {
		spec, _ := newest(d)
		return spec.Stage != featuregates.GA || spec.Locked
	})
}

// isNewlyOn reports whether a gate that is on by default was off in the last release.
func isNewlyOn(in *input, pass *lint.Pass, d decl.Declaration) bool {
	if d.Versioned() {
		turnedOn := since(d, func(s featuregates.Spec) bool { return s.Default })
		if spec, _ := newest(d); turnedOn != spec.Version {
			return false
		}
		if in.Building.IsZero() {
			pass.Skip(in.unknownVersion())
			return true
		}
		return !turnedOn.Before(in.Building)
	}
	if was, known := in.stateIn(in.Building.AddMinor(-1), d.Name); known {
		return !was.Default
	}
	if in.Base == nil {
		return false
	}
	before, _ := in.baseGates.find(d.Name)
	was, _ := before.Current()
	return !was.Default
}
