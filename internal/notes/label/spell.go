package label

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/english"
)

// Spell turns a label such as "api-machinery" into "API Machinery". spellings
// gives the written form of a label, or of a word in one.
func Spell(label string, spellings map[string]string) string {
	if whole, ok := spellings[label]; ok {
		return whole
	}
	words := strings.Split(label, "-")
	for i, word := range words {
		words[i] = cmp.Or(spellings[word], english.Capitalize(word))
	}
	return strings.Join(words, " ")
}

// Spelt returns the label that is spelt as some text, or else the nearest to one.
func Spelt(text string, spellings map[string]string) string {
	lower := strings.ToLower(strings.TrimSpace(text))
	dashed := strings.Join(strings.Fields(lower), "-")
	for _, label := range slices.Concat([]string{dashed, lower}, slices.Sorted(maps.Keys(spellings))) {
		if Spell(label, spellings) == text {
			return label
		}
	}
	return dashed
}
