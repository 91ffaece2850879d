package noterules

import "testing"

func TestMissingKind(t *testing.T) {
	const ownPrefix = "notes: {labels: {kind: type/}}"
	fires(t, missingKind, cases{
		"no label and no line":               {body: aNote, want: "#1: warning: the note has no kind; add a kind/ label"},
		"a label of another group":           {body: aNote, labels: "sig/node", want: "has no kind"},
		"a command within a line":            {body: aNote + "Maybe /kind bug", want: "has no kind"},
		"a kind that is taken back":          {body: aNote + "/kind bug\n/remove-kind bug", want: "has no kind"},
		"the usual prefix, not the config's": {body: aNote, labels: "kind/bug", config: ownPrefix, want: "add a type/ label"},
		"once for two notes":                 {body: aNote + says("Fixed a crash."), want: "has no kind"},
	})
	quiet(t, missingKind, cases{
		"a label":               {body: aNote, labels: "kind/bug"},
		"a line":                {body: aNote + "/kind bug"},
		"the config's prefix":   {body: aNote, labels: "type/bug", config: ownPrefix},
		"a map supplies it":     {body: aNote, noteMap: "{pr: 1, releasenote: {kinds: [bug]}}"},
		"NONE":                  {body: none},
		"only a developer note": {body: "```dev-release-note\nMoved a package.\n```", config: "notes: {developerNotes: true}"},
	})
}
