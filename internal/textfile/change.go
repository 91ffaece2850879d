package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Change is a file as it is on disk, and as it should be.
type Change struct {
	Path     string
	Old, New []byte
}

// Stale reports whether the file has to be written.
func (f Change) Stale() bool { return !bytes.Equal(f.Old, f.New) }

// Rewrite hands change the text of a file, or nothing if there is none, with
// LF line endings. The result is given the file's own.
func Rewrite(path string, change func(old []byte) ([]byte, error)) (Change, error) {
	file := Change{Path: path}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if file.Old, err = Read(path); err != nil {
			return file, err
		}
	} else if err == nil && info.IsDir() {
		return file, fmt.Errorf("%s is a folder; name a file", path)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	text, err := change(LF(file.Old))
	if err != nil && path != "" {
		err = fmt.Errorf("%s: %w", path, err)
	}
	file.New = EndLinesLike(file.Old, text)
	return file, err
}
