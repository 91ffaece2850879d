package gaterules

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
)

// newest returns a gate's last entry, and where it is written.
func newest(d decl.Declaration) (featuregates.Spec, decl.Span) {
	return d.Specs[len(d.Specs)-1], d.Entries[len(d.Entries)-1].Span
}

// since returns the version from which every entry of a gate has some property.
func since(d decl.Declaration, has func(featuregates.Spec) bool) featuregates.Version {
	var version featuregates.Version
	for _, spec := range slices.Backward(d.Specs) {
		if !has(spec) {
			break
		}
		version = spec.Version
	}
	return version
}

// firstIn returns when a gate entered a stage, or zero.
func firstIn(d decl.Declaration, stage featuregates.Stage) featuregates.Version {
	for _, spec := range d.Specs {
		if spec.Stage == stage {
			return spec.Version
		}
	}
	return featuregates.Version{}
}

// removableFrom returns the first version in which a gate may go, or zero, and why.
func removableFrom(d decl.Declaration, window uint) (version featuregates.Version, why string) {
	if planned := d.Comment.RemoveIn(); !planned.IsZero() {
		return planned, fmt.Sprintf("its comment says to remove it in %s", planned)
	}
	locked := since(d, func(s featuregates.Spec) bool { return s.Locked })
	if locked.IsZero() {
		return featuregates.Version{}, ""
	}
	version = locked.AddMinor(int(window))
	return version, fmt.Sprintf("it was locked in %s, and its removal window ends in %s", locked, version)
}

// isRedundant reports whether entry i changes nothing.
func isRedundant(specs []featuregates.Spec, i int) bool {
	return i > 0 && specs[i].SameState(specs[i-1])
}

// isWaitedOn reports whether the next entry waits on a minimum compatibility
// version, and so needs entry i to stand before it with the same version.
func isWaitedOn(specs []featuregates.Spec, i int) bool {
	return i+1 < len(specs) && !specs[i+1].MinCompatibilityVersion.IsZero() && specs[i].Version != specs[i-1].Version
}

// findSlot returns the index of the entry that takes effect when spec does, or -1.
func findSlot(specs []featuregates.Spec, spec featuregates.Spec) int {
	return slices.IndexFunc(specs, func(s featuregates.Spec) bool {
		return s.Version == spec.Version && s.MinCompatibilityVersion == spec.MinCompatibilityVersion
	})
}
