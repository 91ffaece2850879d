package noterules

import "testing"

func TestMissingNote(t *testing.T) {
	const stray = "```relase-note\nFixed a leak.\n```"
	fires(t, missingNote, cases{
		"an empty description":        {want: "#1: error: the description has no release note"},
		"prose with no block":         {body: "This fixes a leak.", want: "```release-note\n    NONE\n    ```"},
		"an empty block":              {body: says(""), want: "has no release note"},
		"a block in a comment":        {body: "<!--\n" + aNote + "-->", want: "has no release note"},
		"a backport with no original": {body: "Cherry pick of #9", want: "has no release note"},
		"a stray note while malformed-note is off": {
			body:   stray,
			config: "rules: {malformed-note: off}",
			want:   "has no release note",
		},
		"only the one of a release that lacks it": {merges: []merge{{body: aNote}, {}}, want: "#2: error"},
	})
	quiet(t, missingNote, cases{
		"a note":                                 {body: aNote},
		"NONE":                                   {body: none},
		"the label":                              {labels: "release-note-none"},
		"the config's own label":                 {labels: "skip", config: "notes: {labels: {none: skip}}"},
		"a stray note is left to malformed-note": {body: stray},
		"a backport takes its original's note":   {merges: []merge{{body: aNote}, {body: "Cherry pick of #1"}}},
		"a map supplies the note":                {noteMap: "{pr: 1, releasenote: {text: Fixed a leak.}}"},
		"a change that was taken back":           {merges: []merge{{}, {body: "Reverts #1"}}},
	})
}
