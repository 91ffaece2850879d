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
	pr     int
	fields Fields
}

// NewForm fills in a form from the notes that are published for a pull request,
// if any. Several notes become one text, with the labels of the first.
// Developer notes are left out.
func NewForm(pr int, notes []changelog.Note) Form {
	notes = slices.DeleteFunc(slices.Clone(notes), func(note changelog.Note) bool { return note.Developer })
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
	return Form{pr: pr, fields: Fields{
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
	if err := root.Encode(document{PR: f.pr, Note: f.fields}); err != nil {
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
	if d.PR != f.pr {
		return Fields{}, fmt.Errorf("%s:%d: pr must stay %d", name, root.Line, f.pr)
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
