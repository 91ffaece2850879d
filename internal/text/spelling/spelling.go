// Package spelling finds the name that a writer probably meant.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate closest to word, ignoring case, and the
// number of edits between them. The earliest candidate wins a tie.
func Nearest(word string, candidates []string) (nearest string, edits int) {
	return nearestWithin(longest, word, candidates)
}

// longest is a length that no name reaches. The cost of a distance grows with both lengths, so a word is cut there.
const longest = 200

// nearestWithin returns "" if every candidate is more than so many edits away.
func nearestWithin(most int, word string, candidates []string) (nearest string, edits int) {
	word = strings.ToLower(word[:min(len(word), longest)])
	edits = most + 1
	for _, candidate := range candidates {
		// It takes at least as many edits as the lengths differ.
		lengthDifference := max(len(word)-len(candidate), len(candidate)-len(word))
		if lengthDifference >= edits {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); distance < edits {
			nearest, edits = candidate, distance
		}
	}
	return nearest, edits
}

// Suggest returns the nearest candidate if it is close enough to be a typo.
func Suggest(word string, candidates []string) (string, bool) {
	nearest, edits := Nearest(word, candidates)
	return nearest, nearest != "" && edits <= max(2, len(word)/4)
}

// Hint returns "; did you mean X?" for a likely typo, and otherwise nothing.
func Hint(word string, candidates []string) string {
	if nearest, ok := Suggest(word, candidates); ok {
		return "; did you mean " + nearest + "?"
	}
	return ""
}

// Meant returns the gate whose name a word nearly spells, and the number of edits between
// them. It returns "" if there is none. A longer word may have more wrong letters.
func Meant(word string, gates []string) (gate string, edits int) {
	gate, edits = nearestWithin(min(2, len(word)/6), word, gates)
	if gate == "" {
		return "", 0
	}
	return gate, edits
}
