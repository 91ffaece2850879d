package learn

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/internal/text/english"
)

// The meanings of headings that are no kinds.
const (
	contributors = "contributors"
	highlights   = "highlights"
	knownIssues  = "known-issues"
	rest         = "rest"
)

// vocabulary is data/changelogs.yaml.
type vocabulary struct {
	Names, Folders []string
	Headings       []struct {
		Meaning string
		Words   []string
	}
}

func readVocabulary() vocabulary {
	var v vocabulary
	if err := yaml.Unmarshal(data.Changelogs(), &v); err != nil {
		panic(err) // the file is compiled in
	}
	return v
}

func (v vocabulary) namesChangelog(name string) bool {
	return slices.ContainsFunc(v.Names, func(start string) bool { return strings.HasPrefix(strings.ToLower(name), start) })
}

// meaning returns what a heading's words say that it is above, or "".
func (v vocabulary) meaning(title string) string {
	words := wordsOf(title)
	for _, known := range v.Headings {
		if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(known.Words, word) }) {
			return known.Meaning
		}
	}
	return ""
}

// wordsOf returns the runs of letters and digits, in lower case.
func wordsOf(text string) []string {
	return english.Words(strings.ToLower(text))
}
