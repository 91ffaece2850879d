// Package gaterules checks a project's gates. Each rule_*.go file holds one
// rule. Rules read nothing themselves: NeedsOf says what they want to be told.
package gaterules

import "github.com/gatelog/gatelog/internal/lint"

type rule struct {
	lint.Rule
	// againstBase marks a rule that judges a change, not one tree.
	againstBase bool
	// needs, if set, asks for facts that are costly to gather.
	needs func(*input, *Needs)
	run   func(*input, *lint.Pass)
}

// all leaves out unused-waiver, whose facts are what these rules find.
func all() []rule {
	return []rule{
		redundantEntry, invalidLifecycle, invalidDependency, conflictingSpecs, vendoredConflict, unregisteredGate,
		missingKEP, badKEP, kepMismatch, missingOwner, misspeltTag,
		alphaOn, lockedEarly, gaUnlocked, unexplainedDeprecation, removalDue, promotionDue,
		unusedGate, staleComment, unknownMarker, missingMarker, unsorted, unreadableDeclaration,
		staleTable, staleSetting, lockedRead,
		historyRewritten, wrongVersion, earlyRemoval, staleDocs,
	}
}

// Rules describes every rule.
func Rules() []lint.Rule {
	var rules []lint.Rule
	for _, r := range all() {
		rules = append(rules, r.Rule)
	}
	return append(rules, unusedWaiver.Rule)
}
