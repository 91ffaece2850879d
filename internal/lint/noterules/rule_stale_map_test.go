package noterules

import (
	"fmt"
	"testing"
)

// mapSeeing returns a map of three lines, written when #1 had a description.
func mapSeeing(description string) string {
	return fmt.Sprintf("pr: 1\npr_body: %q\nreleasenote: {kinds: [bug]}\n", description)
}

func TestStaleMap(t *testing.T) {
	old := mapSeeing(says("Fixed a crash."))
	current := mapSeeing(aNote)
	fires(t, staleMap, cases{
		"the note changed":              {body: aNote, noteMap: old, want: "map.yaml:1:1: #1: warning: the author changed the note"},
		"it shows the change":           {body: aNote, noteMap: old, want: "-Fixed a crash.\n    +Fixed a leak."},
		"the note became NONE":          {body: none, noteMap: old, want: "+NONE"},
		"NONE became a note":            {body: aNote, noteMap: mapSeeing(none), want: "-NONE"},
		"a second note came":            {body: aNote + says("Fixed a crash."), noteMap: current, want: "+Fixed a crash."},
		"the last of two maps is stale": {body: aNote, noteMap: current + "---\n" + old, want: "map.yaml:5:1"},
		"a later map records nothing":   {body: aNote, noteMap: old + "---\n" + mapSeeing(""), want: "map.yaml:1:1"},
	})
	quiet(t, staleMap, cases{
		"nothing changed":                   {body: aNote, noteMap: current},
		"only the prose changed":            {body: "Please review.\n" + aNote, noteMap: current},
		"no block became NONE":              {body: none, noteMap: mapSeeing("Please review.")},
		"the map records nothing":           {body: aNote, noteMap: mapSeeing("")},
		"the last of two maps is current":   {body: aNote, noteMap: old + "---\n" + current},
		"a pull request of another release": {body: aNote, noteMap: "{pr: 9, pr_body: Old., releasenote: {kinds: [bug]}}"},
	})
}
