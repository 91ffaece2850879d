package noterules

import "testing"

func TestMissingSIG(t *testing.T) {
	with := merge{body: aNote, labels: "sig/node"}
	without := merge{body: aNote}
	fires(t, missingSIG, cases{
		"the template mentions /sig":        {body: aNote, template: "/sig", want: "#1: warning: the note has no SIG; add a sig/ label"},
		"the template has it in backticks":  {body: aNote, template: "Add a `/sig` line.", want: "has no SIG"},
		"a needs-sig label":                 {body: aNote, labels: "do-not-merge/needs-sig", want: "has no SIG"},
		"needs-sig on another pull request": {merges: []merge{without, {labels: "needs-sig"}}, want: "#1: warning"},
		"half the notes have one":           {merges: []merge{with, without}, want: "#2: warning"},
		"the config gives it a severity":    {body: aNote, config: "rules: {missing-sig: error}", want: "#1: error"},
	})
	quiet(t, missingSIG, cases{
		"nothing says that SIGs are used": {body: aNote},
		"under half the notes have one":   {merges: []merge{with, without, without}},
		"the template has /signal":        {body: aNote, template: "/signal"},
		"the template has /sig in a path": {body: aNote, template: "See docs/sig for more."},
		"a label":                         {body: aNote, labels: "sig/node", template: "/sig"},
		"a line":                          {body: aNote + "/sig node", template: "/sig"},
		"NONE":                            {body: none, template: "/sig"},
		"the config turns it off":         {body: aNote, template: "/sig", config: "rules: {missing-sig: off}"},
	})
}
