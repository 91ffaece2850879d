package noterules

import "testing"

func TestRevertedNote(t *testing.T) {
	change := merge{body: aNote}
	revert := merge{body: "Reverts #1\n" + says("Reverted the fix.")}
	fires(t, revertedNote, cases{
		"both have notes":             {merges: []merge{change, revert}, want: "#2: warning: it reverts #1, and both notes are published"},
		"the advice drops the revert": {merges: []merge{change, revert}, want: "`gatelog notes edit 2 --drop`"},
	})
	quiet(t, revertedNote, cases{
		"the revert has no note":               {merges: []merge{change, {body: "Reverts #1\n" + none}}},
		"what it undoes has no note":           {merges: []merge{{body: none}, revert}},
		"what it undoes is in another release": {body: "Reverts #9\n" + aNote},
		"the advice was taken":                 {merges: []merge{change, revert}, noteMap: "{pr: 2, releasenote: {do_not_publish: true}}"},
	})
}
