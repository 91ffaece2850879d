// Package gaterules checks a project's gates. Each rule_*.go file holds one
// rule, and all lists them.
package gaterules

import (
	"github.com/gatelog/gatelog/internal/lint"
)

type rule struct {
	lint.Rule
	// againstBase marks a rule that judges a change, not one tree.
	againstBase bool
	run         func(*pass)
}

func all() []rule {
	return []rule{
		redundantEntry, invalidLifecycle, invalidDependency, conflictingSpecs,
		missingKEP, badKEP, kepMismatch, missingOwner, misspeltTag,
		alphaOn, lockedEarly, gaUnlocked, unexplainedDeprecation, removalDue,
		unusedGate, staleComment, unknownMarker, missingMarker, unsorted, unreadableDeclaration,
		historyRewritten, wrongVersion, earlyRemoval,
		unusedWaiver, // last, since it asks what the others found
	}
}

// Rules describes every rule.
func Rules() []lint.Rule {
	var rules []lint.Rule
	for _, r := range all() {
		rules = append(rules, r.Rule)
	}
	return rules
}
