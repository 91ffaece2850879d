package noterules

import "testing"

func TestIdleMap(t *testing.T) {
	const text = "{pr: 1, releasenote: {text: Fixed a leak.}}"
	fires(t, idleMap, cases{
		"text for NONE":           {body: none, noteMap: text, want: "map.yaml:1:1: #1: warning: the pull request says NONE"},
		"text for the none label": {labels: "release-note-none", noteMap: text, want: `add "do_not_publish: false"`},
		"at the map's own line":   {body: none, noteMap: "{pr: 1, releasenote: {kinds: [bug]}}\n---\n" + text, want: "map.yaml:3:1"},
	})
	quiet(t, idleMap, cases{
		"it overrules the author":           {body: none, noteMap: "{pr: 1, releasenote: {text: Fixed a leak., do_not_publish: false}}"},
		"it has no text":                    {body: none, noteMap: "{pr: 1, releasenote: {kinds: [bug]}}"},
		"text for a note":                   {body: aNote, noteMap: text},
		"text for no block":                 {noteMap: text},
		"a pull request of another release": {body: none, noteMap: "{pr: 9, releasenote: {text: Fixed a leak.}}"},
	})
}
