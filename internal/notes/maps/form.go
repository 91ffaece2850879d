package maps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// Form is a note as it is shown in an editor.
type Form struct {
	ref    changelog.Ref
	fields Fields
}

// NewForm fills in a form from the notes that are published for a pull request,
// if any. Several notes become one text, with the labels of the first.
// Developer notes from blocks are left out.
func NewForm(ref changelog.Ref, notes []changelog.Note) Form {
	isAside := func(note changelog.Note) bool { return note.Developer && note.From == "" }
	notes = slices.DeleteFunc(slices.Clone(notes), isAside)
	var texts []string
	urgent := false
	for _, note := range notes {
		texts = append(texts, note.Text)
		urgent = urgent || note.ActionRequired
	}
	var first changelog.Note
	if len(notes) > 0 {
		first = notes[0]
	}
	// An empty list is shown as [], so that there is something to fill in.
	list := func(values []string) *[]string { return new(append([]string{}, values...)) }
	var scope *string
	if first.From != "" || first.Scope != "" {
		scope = &first.Scope
	}
	return Form{ref: ref, fields: Fields{
		Scope:          scope,
		Text:           new(strings.Join(texts, "\n")),
		Kinds:          list(first.Kinds),
		SIGs:           list(first.SIGs),
		Areas:          list(first.Areas),
		ActionRequired: &urgent,
		DoNotPublish:   new(false),
	}}
}

// Text returns the form for the editor.
func (f Form) Text() ([]byte, error) {
	const instructions = "# Change what you need, then save and close. do_not_publish: true drops the note.\n"
	var root yaml.Node
	if err := root.Encode(document{PR: f.ref.PR, Commit: f.ref.Commit, Note: f.fields}); err != nil {
		return nil, err
	}
	// In a literal block, the person need not escape colons and quotes.
	note := yamlfile.Field(&root, "releasenote")
	yamlfile.Field(note, "text").Style = yaml.LiteralStyle
	text, err := yamlfile.Marshal(&root)
	if err != nil {
		return nil, err
	}
	return append([]byte(instructions), text...), nil
}

// Changes reads the edited form, and returns the fields that differ from it.
// An emptied form changes nothing.
func (f Form) Changes(name string, edited []byte) (Fields, error) {
	fields, err := f.parse(name, edited)
	if err != nil {
		return Fields{}, err
	}
	changed := f.withoutUnchanged(fields)
	if changed.Text == nil || changed.DoNotPublish != nil {
		return changed, nil
	}
	if strings.TrimSpace(*changed.Text) == "" {
		return Fields{}, errors.New("the text is empty; to drop the note, set do_not_publish: true")
	}
	// A new text is meant to be published, even if the pull request says NONE.
	changed.DoNotPublish = new(false)
	return changed, nil
}

// parse returns every field of the edited form.
func (f Form) parse(name string, edited []byte) (Fields, error) {
	root, err := yamlfile.Document(name, edited)
	if err != nil {
		return Fields{}, err
	}
	emptied := len(root.Content) == 0 && root.Value == ""
	if emptied {
		return Fields{}, nil
	}
	var d document
	if err := yamlfile.Decode(name, root, &d); err != nil {
		return Fields{}, err
	}
	if d.PR != f.ref.PR {
		return Fields{}, fmt.Errorf("%s:%d: pr must stay %d", name, root.Line, f.ref.PR)
	}
	if f.ref.Commit != "" && d.Commit != f.ref.Commit {
		return Fields{}, fmt.Errorf("%s:%d: commit must stay %s", name, root.Line, f.ref.Commit)
	}
	if d.Data.CVE != nil {
		return Fields{}, fmt.Errorf("%s: a CVE record goes in a map file of its own", name)
	}
	return d.Note, nil
}

// withoutUnchanged clears the fields that still have the value that the form showed.
func (f Form) withoutUnchanged(edited Fields) Fields {
	sameText := func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
	sameBool := func(a, b bool) bool { return a == b }
	edited.Text = differing(edited.Text, f.fields.Text, sameText)
	if f.fields.Scope != nil {
		edited.Scope = differing(edited.Scope, f.fields.Scope, sameText)
	}
	edited.Kinds = differing(edited.Kinds, f.fields.Kinds, slices.Equal)
	edited.SIGs = differing(edited.SIGs, f.fields.SIGs, slices.Equal)
	edited.Areas = differing(edited.Areas, f.fields.Areas, slices.Equal)
	edited.ActionRequired = differing(edited.ActionRequired, f.fields.ActionRequired, sameBool)
	edited.DoNotPublish = differing(edited.DoNotPublish, f.fields.DoNotPublish, sameBool)
	return edited
}

// differing returns edited if it differs from original, and otherwise nil.
func differing[T any](edited, original *T, equal func(T, T) bool) *T {
	if edited == nil || equal(*edited, *original) {
		return nil
	}
	return edited
}
