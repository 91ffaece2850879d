package noterules

import (
	"testing"

	"github.com/gatelog/gatelog/changelog"
)

func TestBrokenFragment(t *testing.T) {
	const config = "notes: {from: [fragments]}"
	broken := changelog.Fragment{File: "a.yaml", Line: 3, Fault: "note is empty"}
	sound := changelog.Fragment{Text: "A."}
	withdrawn := broken
	withdrawn.Withdrawn = true
	fires(t, brokenFragment, cases{
		"alone":             {fragments: []changelog.Fragment{broken}, config: config, want: "a.yaml:3:1"},
		"beside a good one": {fragments: []changelog.Fragment{sound, broken}, config: config, want: "note is empty"},
	})
	quiet(t, brokenFragment, cases{
		"a good one":   {fragments: []changelog.Fragment{sound}, config: config},
		"withdrawn":    {fragments: []changelog.Fragment{withdrawn}, config: config},
		"given a text": {fragments: []changelog.Fragment{broken}, config: config, noteMap: "{pr: 1, releasenote: {text: A.}}"},
		"dropped":      {fragments: []changelog.Fragment{broken}, config: config, noteMap: "{pr: 1, releasenote: {do_not_publish: true}}"},
	})
}
