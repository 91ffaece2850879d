package gates

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/text/textedit"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Draft holds edits of the working tree until all of them can be saved. A source reads the tree as if they were.
type Draft struct {
	// saved is what each edited file holds on disk, and edited is what it is to hold.
	saved, edited map[string][]byte
}

// NewDraft returns one with no edits.
func NewDraft() *Draft { return &Draft{saved: map[string][]byte{}, edited: map[string][]byte{}} }

// Edit changes a file that now has some text, and formats the lines that change.
func (d *Draft) Edit(name string, text []byte, edits ...textedit.Edit) error {
	return d.Replace(name, text, textedit.Apply(text, edits...))
}

// Replace is Edit for a whole new text.
func (d *Draft) Replace(name string, text, edited []byte) error {
	tidy, err := textedit.Tidy(name, text, edited)
	if err != nil {
		return fmt.Errorf("no file was changed, since the edit would break %s (%w); make it by hand", name, err)
	}
	if _, isEdited := d.saved[name]; !isEdited {
		d.saved[name] = text
	}
	d.edited[name] = tidy
	return nil
}

// Changes returns the files of the source's draft, ready to be saved.
func (s *Source) Changes() ([]textfile.Change, error) {
	var changes []textfile.Change
	for _, name := range slices.Sorted(maps.Keys(s.Draft.edited)) {
		path, err := s.diskPath(name)
		if err != nil {
			return nil, err
		}
		change, err := textfile.Amend(path, func(old []byte) ([]byte, error) {
			if old != nil && !bytes.Equal(old, s.Draft.saved[name]) {
				return nil, errors.New("it changed while it was being edited; run again")
			}
			return s.Draft.edited[name], nil
		})
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// CheckEditable refuses a source whose files cannot be saved.
func (s *Source) CheckEditable() error {
	if !s.IsOutside() && s.project.Folder.IsBare() {
		return fmt.Errorf("edits need a working tree, and %w", checkout.ErrBare)
	}
	return nil
}

func (s *Source) diskPath(name string) (string, error) {
	switch {
	case !s.IsOutside():
		return textfile.Inside(s.project.Folder.Root, name)
	case name == BuiltIn:
		return "", errors.New("the built-in registry cannot be changed")
	}
	return name, nil
}

// unsavedTree is a tree in which some files have other texts.
type unsavedTree struct {
	fs.ReadLinkFS
	texts map[string][]byte
}

func (t unsavedTree) ReadDir(dir string) ([]fs.DirEntry, error) { return fs.ReadDir(t.ReadLinkFS, dir) }

func (t unsavedTree) Open(name string) (fs.File, error) {
	file, err := t.ReadLinkFS.Open(name)
	if text, ok := t.texts[name]; ok && err == nil {
		return unsavedFile{File: file, text: bytes.NewReader(text)}, nil
	}
	return file, err
}

type unsavedFile struct {
	fs.File
	text io.Reader
}

func (f unsavedFile) Read(p []byte) (int, error) { return f.text.Read(p) }
