// Package spelling finds the name that a writer probably meant.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate closest to word, ignoring case, and the
// number of edits between them. The earliest candidate wins a tie.
func Nearest(word string, candidates []string) (nearest string, edits int) {
	// The cost of a distance grows with both lengths, so the word is cut at a length that no name reaches.
	const longest = 200
	word = strings.ToLower(word[:min(len(word), longest)])
	edits = longest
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

// Dictionary is for looking up many words among many names, where only a slip of a few letters counts.
type Dictionary struct{ names, lowered []string }

// NewDictionary keeps the names in their order.
func NewDictionary(names []string) Dictionary {
	d := Dictionary{names: names}
	for _, name := range names {
		d.lowered = append(d.lowered, strings.ToLower(name))
	}
	return d
}

// Nearest is the function of that name, except that it returns "" if it takes more than so many edits.
func (d Dictionary) Nearest(word string, most int) (nearest string, edits int) {
	word = strings.ToLower(word)
	for edits := range most + 1 {
		for i, name := range d.lowered {
			if isWithin(word, name, edits) {
				return d.names[i], edits
			}
		}
	}
	return "", 0
}

// isWithin reports whether so many edits turn a into b. For one or two, that is far cheaper than the distance.
func isWithin(a, b string, edits int) bool {
	if max(len(a)-len(b), len(b)-len(a)) > edits {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return true
	}
	return edits > 0 && (isWithin(a[1:], b[1:], edits-1) || isWithin(a[1:], b, edits-1) || isWithin(a, b[1:], edits-1))
}

// Slips returns how many wrong letters a gate's name may have and still be meant for it. A longer one may have more.
func Slips(name string) int { return min(2, len(name)/6) }
