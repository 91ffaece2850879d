package gaterules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var historyRewritten = rule{
	Rule: lint.Rule{
		Name:     "history-rewritten",
		Severity: lint.Error,
		Summary:  "An entry for a released version was changed or deleted.",
		Doc: "It needs `--base`. Emulating a release reads its entry, so that entry is fixed once the release is out. Entries for the version in development are free to change, and an entry may move back to a version that it was backported to. " +
			"An unversioned gate that goes back from the stage that it was released with is a warning.",
	},
	againstBase: true,
	needs: func(in *input, needs *Needs) {
		needMaintained(in, needs)
		if slices.ContainsFunc(in.policed, func(d decl.Declaration) bool { return wentBack(d, in.baseGates) }) {
			needs.Releases = append(needs.Releases, in.Released)
		}
	},
	run: func(in *input, pass *lint.Pass) {
		reportGoingBack(in, pass)
		for _, before := range in.baseGates.own() {
			d, kept := in.gates.find(before.Name)
			if !kept || !before.Versioned() || !d.Versioned() && in.Head.Unreadable(featuregates.Gate{Name: d.Name}) {
				continue
			}
			if in.Building.IsZero() {
				pass.Skip(in.unknownVersion())
				return
			}
			for i, old := range before.Specs {
				if in.isReleased(old.Version) && !slices.Contains(d.Specs, old) && !isRedundant(before.Specs, i) && !isBackdated(in, d, old) {
					pass.Report(rewritten(d, old, in.Building))
				}
			}
		}
	},
}

func reportGoingBack(in *input, pass *lint.Pass) {
	released := live(in.Releases[in.Released].Primary())
	for _, d := range in.policed {
		if !wentBack(d, in.baseGates) || !wentBack(d, released) {
			continue
		}
		then, _ := released.find(d.Name)
		was, _ := newest(then)
		now, at := newest(d)
		f := finding(d.Name, at, "%s was released as %q, and goes back to %q; make sure that its users are told", d.Name, was.State(), now.State())
		f.Severity = lint.Warning
		pass.Report(f)
	}
}

// wentBack reports whether an unversioned gate is at an earlier stage than it has in an older list.
func wentBack(d decl.Declaration, older gateList) bool {
	before, _ := older.find(d.Name)
	was, _ := before.Current()
	now, _ := newest(d)
	return !d.Versioned() && was.Stage != featuregates.Deprecated && decl.StageRank(now.Stage) < decl.StageRank(was.Stage)
}

// isBackdated reports whether an entry has only been given the earlier version that it was backported to.
func isBackdated(in *input, d decl.Declaration, old featuregates.Spec) bool {
	now, exists := d.At(old.Version)
	return exists && now.SameState(old) && in.isBackported(d.Name, now)
}

func rewritten(d decl.Declaration, old featuregates.Spec, building featuregates.Version) lint.Finding {
	at, now := d.Key, "that entry is gone"
	if i := findSlot(d.Specs, old); i >= 0 {
		at = d.Entries[i].Span
		now = fmt.Sprintf("now says %q", d.Specs[i].State())
	}
	released := strings.TrimSpace(old.Version.String() + " " + old.State())
	return finding(d.Name, at, "%s was released as %q, and %s; restore it, and add an entry for %s", d.Name, released, now, building)
}
