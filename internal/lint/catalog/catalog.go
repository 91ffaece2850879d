// Package catalog lists the rules of all three families.
package catalog

import (
	"slices"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/lint/noterules"
	"github.com/gatelog/gatelog/internal/upgrade"
)

// Rules describes every rule.
func Rules() []lint.Rule {
	return slices.Concat(gaterules.Rules(), noterules.Rules(), upgrade.Rules())
}

// Names returns the name of every rule.
func Names() []string {
	var names []string
	for _, rule := range Rules() {
		names = append(names, rule.Name)
	}
	return names
}
