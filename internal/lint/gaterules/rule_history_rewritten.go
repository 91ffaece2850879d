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
		Doc:      "It needs `--base`. Emulating a release reads its entry, so that entry is fixed once the release is out. Entries for the version in development are free to change, and an entry may move back to a version that it was backported to.",
	},
	againstBase: true,
	needs:       needMaintained,
	run: func(in *input, pass *lint.Pass) {
		for _, before := range in.baseGates.own() {
			d, kept := in.gates.find(before.Name)
			if !kept || !before.Versioned() || !d.Versioned() && in.Head.Unreadable(featuregates.Gate{Name: d.Name}) {
				continue
			}
			if in.Building.IsZero() {
				pass.Skip(unknownVersion)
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
