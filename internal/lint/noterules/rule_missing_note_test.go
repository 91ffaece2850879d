package noterules

import (
	"testing"

	"github.com/gatelog/gatelog/changelog"
)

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

func TestMissingNoteInEachConvention(t *testing.T) {
	const fragments = "notes: {from: [fragments]}"
	fires(t, missingNote, cases{
		"a placeholder":           {body: says("TBD"), want: `only the placeholder "TBD"`},
		"the template's fence":    {template: "```other operator\n\n```", want: "```other operator\n    NONE"},
		"the config's fence":      {config: "notes: {fences: {tags: {news: note}}}", want: "```news\n    NONE"},
		"no fragment":             {title: "fix: a leak", config: fragments, want: ".chloggen/my-change.yaml:\n    change_type:"},
		"a block is no fragment":  {body: aNote, config: fragments, want: "it adds no fragment"},
		"a title that is nothing": {title: "feat:", config: "notes: {from: [titles]}", want: "feat: Say what changes"},
	})
	quiet(t, missingNote, cases{
		"a fragment": {fragments: []changelog.Fragment{{Text: "A."}}, config: fragments},
		"a chore":    {title: "chore: tidy", config: fragments},
		"a title":    {title: "Stop it", config: "notes: {from: [blocks, titles]}"},
	})
}
