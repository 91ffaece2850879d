package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Change is a file as it is on disk, and as it should be. An empty path stands for a stream.
type Change struct {
	Path     string
	Old, New []byte
}

// Stale reports whether the file has to be written.
func (c Change) Stale() bool { return c.Old == nil || !bytes.Equal(c.Old, c.New) }

// Amend hands change the text of a file, or nil if there is none. It writes nothing.
func Amend(path string, change func(old []byte) ([]byte, error)) (Change, error) {
	c := Change{Path: path}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return c, err
	case info.IsDir():
		return c, fmt.Errorf("%s is a folder; name a file", path)
	case info.Mode().IsRegular():
		if c.Old, err = Read(path); err != nil {
			return c, err
		}
	}
	if c.New, err = change(c.Old); err != nil && path != "" {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return c, err
}

// Rewrite is Amend for a change that sees only LF line endings. The result is given the file's own.
func Rewrite(path string, change func(old []byte) ([]byte, error)) (Change, error) {
	return Amend(path, func(old []byte) ([]byte, error) {
		text, err := change(LF(old))
		return EndLinesLike(old, text), err
	})
}
