package noterules

import "testing"

func TestIgnoredNote(t *testing.T) {
	fires(t, ignoredNote, cases{
		"a note and the label":   {body: aNote, labels: "release-note-none", want: "#1: warning: the label release-note-none hides the note"},
		"the config's own label": {body: aNote, labels: "skip", config: "notes: {labels: {none: skip}}", want: "the label skip hides"},
	})
	quiet(t, ignoredNote, cases{
		"a note alone":       {body: aNote},
		"the label alone":    {labels: "release-note-none"},
		"NONE and the label": {body: none, labels: "release-note-none"},
		"a map publishes it": {
			body:    aNote,
			labels:  "release-note-none",
			noteMap: "{pr: 1, releasenote: {text: Fixed a leak., do_not_publish: false}}",
		},
	})
}
