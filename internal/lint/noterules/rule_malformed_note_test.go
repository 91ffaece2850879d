package noterules

import "testing"

// corrected is how a finding shows a note in its proper block.
func corrected(note string) string { return "```release-note\n    " + note + "\n    ```" }

func TestMalformedNoteInAFence(t *testing.T) {
	const misspelt = "```relase-note\nFixed a leak.\n```"
	leak := corrected("Fixed a leak.")
	fires(t, malformedNote, cases{
		"a misspelt tag":                {body: misspelt, want: "#1: error: the note is not in a release-note block, so it would be lost"},
		"a tag three edits away":        {body: "```rlse-note\nFixed a leak.\n```", want: leak},
		"a fence that is never closed":  {body: "```relase-note\nFixed a leak.", want: leak},
		"quotes for backticks":          {body: "'''release-note\nFixed a leak.\n'''", want: leak},
		"after a fence of code":         {body: "```go\nx := 1\n```\n" + misspelt, want: leak},
		"after an empty misspelt fence": {body: "```relase-note\n```\n" + misspelt, want: leak},
		"NONE in a misspelt fence":      {body: "```relase-note\nnone\n```", want: corrected("NONE")},
		"a real note with the label is a warning": {
			body:   misspelt,
			labels: "release-note-none",
			want:   "#1: warning: the note is not in a release-note block, and the pull request is labelled as having none",
		},
	})
	quiet(t, malformedNote, cases{
		"a tag four edits away":              {body: "```rls-note\nFixed a leak.\n```"},
		"an untagged fence under no heading": {body: "```\nFixed a leak.\n```"},
		"a proper note as well":              {body: aNote + misspelt},
		"a proper NONE as well":              {body: none + misspelt},
		"a proper note that the label hides": {body: aNote + misspelt, labels: "release-note-none"},
		"a stray NONE with the label":        {body: "```relase-note\nNONE\n```", labels: "release-note-none"},
		"a map supplies the note":            {body: misspelt, noteMap: "{pr: 1, releasenote: {text: Fixed a leak.}}"},
		"a map drops the note":               {body: misspelt, noteMap: "{pr: 1, releasenote: {do_not_publish: true}}"},
	})
}

func TestMalformedNoteUnderTheHeading(t *testing.T) {
	const (
		heading     = "#### Does this PR introduce a user-facing change?\n"
		twenty      = "Describe it in here."
		twentyOne   = "Describe it in there."
		longHeading = "#### Notes for your reviewer\n"
	)
	leak := corrected("Fixed a leak.")
	fires(t, malformedNote, cases{
		"bare text":                             {body: heading + "Fixed a leak.", want: leak},
		"a bold heading":                        {body: "**Release note**:\nFixed a leak.", want: leak},
		"an untagged fence wins over bare text": {body: heading + "Yes.\n```\nFixed a leak.\n```", want: leak},
		"bare text beside an empty fence":       {body: heading + "Fixed a leak.\n" + says(""), want: leak},
		"the tag on the line below the fence":   {body: heading + "```\nrelease-notez\nFixed a leak.\n```", want: leak},
		"it ends at the next heading":           {body: heading + "Fixed a leak.\n## Tests\nAll pass.", want: leak},
		"it ends at a command":                  {body: heading + "Fixed a leak.\n/kind bug", want: leak},
		"it ends at a dividing line":            {body: heading + "Fixed a leak.\n---\nThanks.", want: leak},
		"it ends at a bold heading":             {body: heading + "Fixed a leak.\n**Tests**:\nAll pass.", want: leak},
		"it ends at a sign-off":                 {body: heading + "Fixed a leak.\nSigned-off-by: dev-a", want: leak},
		"a no with a reason means NONE":         {body: heading + "No, it only moves code.", want: corrected("NONE")},
		"NA means NONE":                         {body: heading + "NA", want: corrected("NONE")},
		"no user-facing change means NONE":      {body: heading + "No user-facing change", want: corrected("NONE")},
		"a note that starts with no":            {body: heading + "No longer leaks.", want: corrected("No longer leaks.")},
		"a template line of 20 bytes":           {body: heading + twenty, template: twenty, want: corrected(twenty)},
	})
	quiet(t, malformedNote, cases{
		"nothing below it":                          {body: heading},
		"no letter below it":                        {body: heading + "1. ..."},
		"text above it":                             {body: "Fixed a leak.\n" + heading},
		"text under another heading":                {body: "## Summary\nFixed a leak."},
		"a docs block":                              {body: heading + "```docs\nSee the manual.\n```"},
		"a template line of 21 bytes":               {body: heading + twentyOne, template: twentyOne},
		"Kubernetes' stock phrase":                  {body: heading + "Enter your extended release note in the block below."},
		"the template's next heading still ends it": {body: heading + longHeading + "Look closely.", template: longHeading},
	})
}
