// Package textfile reads text as people save it, and replaces files without losing any.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most that is read from one file into memory.
const MaxSize = 32 << 20

// ErrLost is wrapped in the error for a file that a commit lists, and whose content the clone lacks.
var ErrLost = errors.New("git cannot read object")

// ErrOverLimit is wrapped in the error for a file that is too large to be read.
var ErrOverLimit = errors.New("over the limit")

// NewReader gives r as UTF-8 with no byte order mark.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// AppendDecoded is NewReader for text that is in memory. It adds the result to a buffer.
func AppendDecoded(buffer, content []byte) []byte {
	text, _, _ := transform.Append(unicode.BOMOverride(transform.Nop), buffer, content) // a bad byte is replaced, and is no error
	return text
}

// ReadAll decodes r, which errors call name.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(NewReader(r), MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	if len(text) > MaxSize {
		return nil, fmt.Errorf("%s is %w of %d MiB; check that it is the right file, or split it", name, ErrOverLimit, MaxSize>>20)
	}
	return text, nil
}

// Read decodes the file at path.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(path, file)
}

// ReadFS decodes a file of fsys.
func ReadFS(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, blameLink(fsys, name, err)
	}
	defer file.Close()
	return ReadAll(name, file)
}

// ReadInto is ReadFS for a job that reads many files, and keeps few.
func ReadInto(buffer *bytes.Buffer, fsys fs.FS, name string) error {
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	buffer.Reset()
	if _, err := buffer.ReadFrom(io.LimitReader(NewReader(file), MaxSize+1)); err != nil {
		return err
	}
	if buffer.Len() > MaxSize {
		return fmt.Errorf("%s is %w of %d MiB", name, ErrOverLimit, MaxSize>>20)
	}
	return nil
}

// FolderError gives an error from a walk of os.DirFS(dir) the path that the user knows.
func FolderError(dir string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("reading %s: %w", filepath.Join(dir, failure.Path), failure.Err)
	}
	return fmt.Errorf("in %s: %w", dir, err)
}
