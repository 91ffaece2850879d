package gates

import (
	"bytes"
	"io"
	"io/fs"
)

// Assume makes the source read the working tree as if a file held some text.
func (s *Source) Assume(name string, text []byte) {
	if s.IsOutside() {
		s.outside = text
		return
	}
	if s.unsaved == nil {
		s.unsaved = map[string][]byte{}
	}
	s.unsaved[name] = text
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
