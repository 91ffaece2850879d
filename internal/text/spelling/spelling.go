// Package spelling finds the name that a writer probably meant.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate closest to word, ignoring case, and the
// number of edits between them. The earliest candidate wins a tie.
func Nearest(word string, candidates []string) (nearest string, edits int) {
	// No name is this long, and distance costs the product of the lengths.
	const longest = 200
	word = strings.ToLower(word[:min(len(word), longest)])
	edits = longest
	for _, candidate := range candidates {
		if max(len(word)-len(candidate), len(candidate)-len(word)) >= edits {
			continue // it cannot be nearer
		}
		if d := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); d < edits {
			nearest, edits = candidate, d
		}
	}
	return nearest, edits
}

// Suggest returns the nearest candidate if it is close enough to be a slip.
func Suggest(word string, candidates []string) (string, bool) {
	nearest, edits := Nearest(word, candidates)
	return nearest, nearest != "" && edits <= max(2, len(word)/4)
}

// Hint returns "; did you mean X?" for a likely slip, and otherwise nothing.
func Hint(word string, candidates []string) string {
	if nearest, ok := Suggest(word, candidates); ok {
		return "; did you mean " + nearest + "?"
	}
	return ""
}
