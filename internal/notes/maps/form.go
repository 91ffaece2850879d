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

// NewForm fills one in from what is published for a pull request, which may be nothing.
func NewForm(pr int, notes []changelog.Note) Form {
	var texts []string
	first := changelog.Note{}
	for _, note := range slices.Backward(notes) {
		if !note.Developer {
			note.ActionRequired = note.ActionRequired || first.ActionRequired
			texts, first = append([]string{note.Text}, texts...), note
		}
	}
	list := func(values []string) *[]string { return new(append([]string{}, values...)) }
	return Form{pr: pr, fields: Fields{
		Text: new(strings.Join(texts, "\n")), Kinds: list(first.Kinds), SIGs: list(first.SIGs), Areas: list(first.Areas),
		ActionRequired: &first.ActionRequired, DoNotPublish: new(false),
	}}
}

// Text returns the form for the editor.
func (f Form) Text() ([]byte, error) {
	var root yaml.Node
	if err := root.Encode(document{PR: f.pr, Note: f.fields}); err != nil {
		return nil, err
	}
	// In a block, colons and quotes need no care.
	yamlfile.Field(yamlfile.Field(&root, "releasenote"), "text").Style = yaml.LiteralStyle
	text, err := yamlfile.Marshal(&root)
	return append([]byte("# Change what you need, then save and close. do_not_publish: true drops the note.\n"), text...), err
}

// Changes reads the edited form, and returns the fields that differ from it.
// An emptied form changes nothing.
func (f Form) Changes(name string, edited []byte) (Fields, error) {
	root, err := yamlfile.Document(name, edited)
	if err != nil || len(root.Content) == 0 && root.Value == "" {
		return Fields{}, err
	}
	var d document
	if err := yamlfile.Decode(name, root, &d); err != nil {
		return Fields{}, err
	} else if d.PR != f.pr {
		return Fields{}, fmt.Errorf("%s:%d: pr must stay %d", name, root.Line, f.pr)
	} else if d.Data.CVE != nil {
		return Fields{}, fmt.Errorf("%s: a CVE record goes in a map file of its own", name)
	}
	changed := d.Note
	changed.Text = differing(changed.Text, f.fields.Text, func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) })
	changed.Kinds = differing(changed.Kinds, f.fields.Kinds, slices.Equal)
	changed.SIGs = differing(changed.SIGs, f.fields.SIGs, slices.Equal)
	changed.Areas = differing(changed.Areas, f.fields.Areas, slices.Equal)
	same := func(a, b bool) bool { return a == b }
	changed.ActionRequired = differing(changed.ActionRequired, f.fields.ActionRequired, same)
	changed.DoNotPublish = differing(changed.DoNotPublish, f.fields.DoNotPublish, same)
	if changed.Text != nil && changed.DoNotPublish == nil {
		if strings.TrimSpace(*changed.Text) == "" {
			return Fields{}, errors.New("the text is empty; to drop the note, set do_not_publish: true")
		}
		changed.DoNotPublish = new(false) // new text is meant to be published, even over NONE
	}
	return changed, nil
}

func differing[T any](edited, original *T, equal func(T, T) bool) *T {
	if edited == nil || equal(*edited, *original) {
		return nil
	}
	return edited
}
