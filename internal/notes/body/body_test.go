package body

import (
	"slices"
	"strings"
	"testing"
)

// ticks lets the cases write a backtick as an apostrophe.
func ticks(text string) string { return strings.ReplaceAll(text, "'", "`") }

var bodies = []struct {
	name, body string
	want       []string
}{
	{"mixed line endings", "a\r\n'''release-note\nX.\r\n'''\r\n", []string{"X."}},
	{"space after the tag", "'''release-note \nX.\n'''", []string{"X."}},
	{"plural and capitals", "'''Release-Notes\nX.\n'''", []string{"X."}},
	{"tildes", "~~~release-note\nX.\n~~~", []string{"X."}},
	{"untagged fence", "'''\nmake test\n'''", nil},
	{"empty block before docs", "'''release-note\n\n'''\n#### Docs\n'''docs\nX.\n'''", nil},
	{"example in a comment", "<!--\n'''release-note\nExample.\n'''\n-->\n'''release-note\nX.\n'''", []string{"X."}},
	{"comment in the block", "'''release-note\n<!-- write here -->\nX.<!-- y -->\n'''", []string{"X."}},
	{"comment marks in code", "'''release-note\nKept '<!--' and '-->'.\n'''", []string{"Kept '<!--' and '-->'."}},
	{"comment never closed", "<!-- oops\n'''release-note\nX.\n'''", []string{"X."}},
	{"earlier fence left open", "'''go\nfunc\n'''release-note\nX.\n'''", []string{"X."}},
	{"indented", "1. Note\n    '''release-note\n    X.\n    Y.\n    '''", []string{"X.\nY."}},
	{"invisible character", "\u200b'''release-note\nX.\n'''", []string{"X."}},
	{"on one line", "**Release note**: '''release-note X.'''", []string{"X."}},
	{"closed on the last line", "'''release-note\nX.'''\nmore", []string{"X."}},
	{"never closed", "'''release-note\nX.\n\n#### Docs\nY.", []string{"X."}},
	{"mentioned in prose", "Use a '''release-note\nblock.", nil},
	{"quoted example", "''''\n'''release-note\nExample.\n'''\n''''\n'''release-note\nX.\n'''", []string{"X."}},
	{"starts with none", "'''release-note\nNone of the flags changed.\n'''", []string{"None of the flags changed."}},
	{"two blocks and a none", "'''release-note\nNONE\n'''\n'''release-note\nX.\n'''\n'''release-note\nY.\n'''", []string{"X.", "Y."}},
	{"list", "'''release-note\nX:\n* a\n  * b\n'''", []string{"X:\n- a\n  - b"}},
	{"only a list", "'''release-note\n* a\n* b\n'''", []string{"- a\n- b"}},
	{"lone bullet", "'''release-note\n* X\n  and Y.\n'''", []string{"X\nand Y."}},
	{"tagged sample", "'''release-note\nX.\n'''yaml\n* a\n'''\nY.\n'''\n'''\nlog\n'''", []string{"X.\n'''yaml\n* a\n'''\nY."}},
	{"untagged sample", "'''release-note\nRun:\n'''\nx\n'''\n'''", []string{"Run:\n'''\nx\n'''"}},
	{"sample in a longer fence", "''''release-note\nX.\n'''\nx\n'''\n''''", []string{"X.\n'''\nx\n'''"}},
	{"log after the block", "'''release-note\nX.\n'''\nThe log:\n'''\nx\n'''", []string{"X."}},
	{"sample within a sentence", "'''release-note\nRun\n'''\nx\n'''\nthen restart.\n'''", []string{"Run\n'''\nx\n'''\nthen restart."}},
	{"comment mark in the note", "'''release-note\nFixed <!-- in text\n'''\n<!-- docs -->", []string{"Fixed <!-- in text"}},
	{"in a list item", "- '''release-note\n  X.\n  '''", []string{"X."}},
	{"never closed, before commands", "'''release-note\nX.\n/kind bug", []string{"X."}},
	{"terminal escape", "'''release-note\n\x1b[2JX.\n'''", []string{"[2JX."}},
}

func parse(description string) Body {
	return Parse(description, Fences{
		Tags:       map[string]string{"release-note": "note", "release-notes": "note", "dev-release-note": "developer", "upgrade-note": "urgent"},
		Categories: map[string]string{"bugfix": "bug"},
		Audiences:  map[string]string{"user": "note", "developer": "developer"},
	})
}

func TestNotes(t *testing.T) {
	for _, tt := range bodies {
		var want []string
		for _, note := range tt.want {
			want = append(want, ticks(note))
		}
		if got := Texts(parse(ticks(tt.body)).Notes); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, want)
		}
	}
}

func TestNone(t *testing.T) {
	for _, word := range []string{"NONE", "None.", `"NONE"`, "- none", "`NONE`", "No", "N/A", "NA", "**None**", "NONE\nNONE"} {
		if body := parse("```release-note\n" + word + "\n```"); !body.SaysNone || body.Notes != nil {
			t.Errorf("%q: got %+v", word, body)
		}
	}
}

func TestUrgency(t *testing.T) {
	for _, tt := range []struct {
		note, cut string
		required  bool
	}{
		{"Action required: X.", "X.", true},
		{"[ACTION REQUIRED] X.", "X.", true},
		{"**Action Required:** X.", "X.", true},
		{"ACTION REQUIRED - X.", "X.", true},
		{"ACTION REQUIRED: --flag is gone.", "--flag is gone.", true},
		{"ACTION REQUIRED:\n- a\n- b", "- a\n- b", true},
		{"X. Action required: Y.", "", true},
		{"Action required if you use X.", "", true},
		{"It is no longer supported\n\nAction required: Y.", "", true},
		{"X. No action required.", "", false},
		{"X. No further user action required.", "", false},
		{"X. Action required: none.", "", false},
		{"A transaction required two writes.", "", false},
	} {
		if tt.cut == "" {
			tt.cut = tt.note
		}
		if required, _ := Urgency(tt.note); required != tt.required || CutUrgency(tt.note) != tt.cut {
			t.Errorf("%q: got %v and %q", tt.note, required, CutUrgency(tt.note))
		}
	}
}

func TestCommandsStandInForLabels(t *testing.T) {
	body := parse("/kind Bug cleanup (?)\n<!--\n/kind design\n-->\n/remove-kind cleanup\n> /kind flake\n/sig node")
	if got := body.Labels([]string{"sig/auth"}, "kind", "kind/"); !slices.Equal(got, []string{"bug"}) {
		t.Errorf("kinds: got %q", got)
	}
	if got := body.Labels([]string{"sig/auth"}, "sig", "sig/"); !slices.Equal(got, []string{"auth"}) {
		t.Errorf("SIGs: got %q", got)
	}
}

func TestLinks(t *testing.T) {
	got := parse("See https://kep.k8s.io/12, not https://example.com.\n```docs\n- [Usage]: https://example.com/docs\n```").Links()
	if want := []Link{{"[Usage]", "https://example.com/docs"}, {"[KEP]", "https://kep.k8s.io/12"}}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, tt := range bodies {
		f.Add(ticks(tt.body))
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(text, "\r", "")
		body := parse(text)
		body.Links()
		body.Labels(nil, "kind", "kind/")
		for _, note := range body.Notes {
			if strings.TrimSpace(CutUrgency(note.Text)) == "" {
				t.Errorf("empty note from %q", note.Text)
			}
		}
		if crlf := parse(strings.ReplaceAll(text, "\n", "\r\n")); !slices.Equal(crlf.Notes, body.Notes) {
			t.Errorf("%v with LF, %v with CRLF", body.Notes, crlf.Notes)
		}
	})
}
