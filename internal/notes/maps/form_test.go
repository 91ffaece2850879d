package maps_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

const sampleForm = `# Change what you need, then save and close. do_not_publish: true drops the note.
pr: 12
releasenote:
  text: |-
    Fixed: a crash.
  kinds:
    - bug
  sigs:
    - node
  areas: []
  action_required: false
  do_not_publish: false
`

func sampleNote() changelog.Note {
	return changelog.Note{PR: 12, Text: "Fixed: a crash.", Kinds: []string{"bug"}, SIGs: []string{"node"}}
}

// edited returns sampleForm after some replacements, given as old and new in turn.
func edited(replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(sampleForm)
}

func TestFormText(t *testing.T) {
	developer := changelog.Note{Text: "For developers.", Kinds: []string{"cleanup"}, Developer: true}
	urgent := changelog.Note{Text: "Renamed a flag.", Kinds: []string{"feature"}, ActionRequired: true}
	for _, tt := range []struct {
		name  string
		notes []changelog.Note
		want  string
	}{
		{"one note", []changelog.Note{sampleNote()}, sampleForm},
		{"a developer note is left out", []changelog.Note{developer, sampleNote()}, sampleForm},
		{
			"several notes are joined",
			[]changelog.Note{sampleNote(), urgent},
			edited("crash.\n", "crash.\n    Renamed a flag.\n", "action_required: false", "action_required: true"),
		},
		{"no note", nil, edited("|-\n    Fixed: a crash.", `""`, "\n    - bug", " []", "\n    - node", " []")},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, err := maps.NewForm(changelog.Ref{PR: 12}, tt.notes).Text()
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(tt.want, string(got)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFormChanges(t *testing.T) {
	for _, tt := range []struct {
		name, form string
		want       maps.Fields
		errors     []string
	}{
		{name: "untouched", form: sampleForm},
		{name: "saved with CRLF and a byte order mark", form: "\ufeff" + edited("\n", "\r\n")},
		{name: "only space around the text", form: edited("|-", "|", "crash.", "crash.  ")},
		{name: "a deleted field", form: edited("  sigs:\n    - node\n", "")},
		{name: "emptied", form: ""},
		{name: "emptied but for a comment", form: "# Never mind.\n"},

		{
			name: "a new text is published",
			form: edited("a crash", "a leak"),
			want: maps.Fields{Text: new("Fixed: a leak."), DoNotPublish: new(false)},
		},
		{
			name: "labels",
			form: edited("- bug", "- feature", "\n    - node", " []", "areas: []", "areas: [cli]"),
			want: maps.Fields{Kinds: &[]string{"feature"}, SIGs: &[]string{}, Areas: &[]string{"cli"}},
		},
		{
			name: "urgency",
			form: edited("action_required: false", "action_required: true"),
			want: maps.Fields{ActionRequired: new(true)},
		},
		{
			name: "a field that the form does not show",
			form: sampleForm + "  author: dev-b\n",
			want: maps.Fields{Author: new("dev-b")},
		},
		{
			name: "dropped, with the text emptied",
			form: edited("    Fixed: a crash.\n", "", "do_not_publish: false", "do_not_publish: true"),
			want: maps.Fields{Text: new(""), DoNotPublish: new(true)},
		},

		{name: "only the text emptied", form: edited("    Fixed: a crash.\n", ""), errors: []string{"the text is empty"}},
		{name: "another pr", form: edited("pr: 12", "pr: 13"), errors: []string{"form.yaml:2: pr must stay 12"}},
		{name: "no pr", form: edited("pr: 12\n", ""), errors: []string{"form.yaml:2: pr must stay 12"}},
		{name: "an unknown key", form: edited("areas:", "area:"), errors: []string{`form.yaml:10: unknown key "area"`}},
		{name: "bare text", form: "Fixed a leak.\n", errors: []string{"form.yaml:1: the document must be keys and values"}},
		{name: "two documents", form: sampleForm + "---\npr: 13\n", errors: []string{"form.yaml:14: a second document"}},
		{
			name:   "a CVE record",
			form:   sampleForm + "datafields:\n  cve:\n    id: CVE-1\n",
			errors: []string{"form.yaml: a CVE record goes in a map file"},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			form := maps.NewForm(changelog.Ref{PR: 12}, []changelog.Note{sampleNote()})
			got, err := form.Changes("form.yaml", []byte(tt.form))
			checkMessages(t, err, tt.errors...)
			if diff := cmp.Diff(tt.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
