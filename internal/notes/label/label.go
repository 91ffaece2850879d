// Package label takes the prefixes off labels such as "kind/bug", and spells them.
package label

import (
	"slices"
	"strings"
)

// Cut returns a label in lower case and without its prefix, and reports
// whether it had that prefix. Letter case does not matter.
func Cut(label, prefix string) (value string, found bool) {
	value, found = strings.CutPrefix(strings.ToLower(strings.TrimSpace(label)), strings.ToLower(prefix))
	return strings.TrimSpace(value), found
}

// Values returns, sorted, the values of the labels that have a prefix.
func Values(labels []string, prefix string) []string {
	var prefixed []string
	for _, label := range labels {
		if _, found := Cut(label, prefix); found {
			prefixed = append(prefixed, label)
		}
	}
	return Typed(prefixed, prefix)
}

// Typed is Values for what a person typed, where the prefix may be left out.
func Typed(labels []string, prefix string) []string {
	values := []string{}
	for _, label := range labels {
		if value, _ := Cut(label, prefix); value != "" {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
