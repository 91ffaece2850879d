package gaterules

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
)

// past is the last releases, newest first. It shows how a project treats its gates.
type past []pastRelease

type pastRelease struct {
	version featuregates.Version
	gates   gateList
	set     decl.Set
}

func newPast(in *input) past {
	var p past
	for _, release := range in.Past {
		if in.isReleased(release.Version) {
			p = append(p, pastRelease{version: release.Version, gates: live(release.Gates.Primary()), set: release.Gates})
		}
	}
	return p
}

func (r pastRelease) stateOf(name string) featuregates.Spec {
	d, _ := r.gates.find(name)
	spec, _ := d.Current()
	return spec
}

func (p past) stagesOf(name string) []featuregates.Stage {
	var stages []featuregates.Stage
	for _, release := range p {
		stages = append(stages, release.stateOf(name).Stage)
	}
	return stages
}

// lockedFor counts the releases, back from the newest, in which a gate was locked.
func (p past) lockedFor(name string) int {
	count := 0
	for count < len(p) && p[count].stateOf(name).Locked {
		count++
	}
	return count
}

// lockOf returns the release since which a gate has been locked, or zero if that is not known.
func (p past) lockOf(name string) featuregates.Version {
	if count := p.lockedFor(name); count > 0 {
		return p[count-1].version
	}
	return featuregates.Version{}
}

// removals yields each gate that a release took out, as it was before, with the releases up to then.
// One whose comment announced it is left out, since that says nothing of the project's habit.
func (p past) removals(yield func(decl.Declaration, past) bool) {
	for i := 1; i < len(p); i++ {
		after := p[i-1]
		for _, d := range p[i].gates.own() {
			// With no gate left at all, they have only moved to another folder.
			isGone := len(after.gates) > 0 && !after.gates.has(d.Name) && !after.set.MayHide(d.Gate, p[i].set)
			if isGone && d.Comment.RemoveIn().IsZero() && !yield(d, p[i:]) {
				return
			}
		}
	}
}

// shortestWindow returns the fewest releases for which a gate was locked before it went, if that is under a limit.
func (p past) shortestWindow(limit uint) uint {
	for d, before := range p.removals {
		// A lock that is older than these releases cannot be dated.
		if count := before.lockedFor(d.Name); count > 0 && count < len(before) {
			limit = min(limit, uint(count))
		}
	}
	return limit
}

// removesUnlocked reports whether a GA or deprecated gate has gone without a release in which it was locked.
func (p past) removesUnlocked() bool {
	for d, before := range p.removals {
		spec, _ := newest(d)
		wasOnlyAlpha := spec.Stage == featuregates.Deprecated && !slices.Contains(before.stagesOf(d.Name), featuregates.Beta)
		if !spec.Locked && !wasOnlyAlpha && (spec.Stage == featuregates.GA || spec.Stage == featuregates.Deprecated) {
			return true
		}
	}
	return false
}
