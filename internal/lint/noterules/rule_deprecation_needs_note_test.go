package noterules

import "testing"

func TestDeprecationNeedsNote(t *testing.T) {
	fires(t, deprecationNeedsNote, cases{
		"NONE with the kind's label": {body: none, labels: "kind/deprecation", want: "#1: error: a deprecation must have a release note"},
		"NONE with the kind's line":  {body: none + "/kind deprecation", want: "say what is deprecated"},
		"the none label":             {body: aNote, labels: "kind/deprecation release-note-none", want: "must have a release note"},
		"one kind of several":        {body: none, labels: "kind/cleanup kind/deprecation", want: "must have a release note"},
		"the config's prefix":        {body: none, labels: "type/deprecation", config: "notes: {labels: {kind: type/}}", want: "must have"},
	})
	quiet(t, deprecationNeedsNote, cases{
		"a note":                           {body: aNote, labels: "kind/deprecation"},
		"another kind":                     {body: none, labels: "kind/cleanup"},
		"a label overrules the line":       {body: none + "/kind deprecation", labels: "kind/cleanup"},
		"no block is left to missing-note": {labels: "kind/deprecation"},
	})
}
