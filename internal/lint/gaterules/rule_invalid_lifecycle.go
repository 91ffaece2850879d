package gaterules

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/featuregate"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var invalidLifecycle = rule{
	Rule: lint.Rule{
		Name:     "invalid-lifecycle",
		Severity: lint.Error,
		Summary:  "component-base would refuse a gate's entries at start-up.",
		Doc: "The entries are handed to the real `AddVersioned`. Versions must be `MAJOR.MINOR` and rise, stages only move forward, a lock is for good, " +
			"and a gate that starts out deprecated needs a `1.0` entry for the time before it.",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.declarations.policed() {
			checkLifecycle(pass, d)
		}
	},
}

// checkLifecycle hands the library one more entry at a time, so that each fault is found at its own entry.
func checkLifecycle(pass *lint.Pass, d decl.Declaration) {
	var accepted []featuregates.Spec
	for i, spec := range d.Specs {
		at := d.Entries[i].Span
		switch {
		case d.WantsVersions && spec.Version.IsZero():
			pass.Report(finding(d.Name, at, "an entry of %s has no version, so the program would panic at start-up; add one", d.Name))
			continue
		case d.Entries[i].PatchVersion:
			pass.Report(finding(d.Name, at, "an entry of %s has a patch version, so the program would panic at start-up; write it as %s", d.Name, spec.Version))
		case isRedundant(d.Specs, i):
			// redundant-entry reports it. An entry that waits on it still needs one of its version before it.
			if len(accepted) > 0 && isWaitedOn(d.Specs, i) {
				accepted[len(accepted)-1].Version = spec.Version
			}
			continue
		}
		candidate := append(slices.Clone(accepted), spec)
		if err := register(featuregates.Gate{Name: d.Name, Specs: candidate}); err != nil {
			pass.Report(finding(d.Name, at, "%v, so the program would panic at start-up; correct the entry", err))
			continue
		}
		accepted = candidate
	}
}

// register returns what the real library says of some gates.
func register(gates ...featuregates.Gate) error {
	return featuregates.Registry{Gates: gates}.Register(featuregate.NewVersionedFeatureGate(version.MajorMinor(1, 1)))
}
