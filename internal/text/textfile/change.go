package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Change is a file's text as it is on disk, and as it should be. An empty path stands for a stream.
type Change struct {
	Path string
	// Old is nil if there is no file yet.
	Old, New []byte
	// Replaces is set if New keeps nothing of Old.
	Replaces bool

	// derive works out New from Old. Save calls it again if the file has changed meanwhile.
	derive   func(old []byte) ([]byte, error)
	encoding encoding.Encoding
}

// Stale reports whether the file has to be written.
func (c Change) Stale() bool { return c.Old == nil || !bytes.Equal(c.Old, c.New) }

// Amend hands derive the text of a file, or nil if there is none. It writes nothing.
func Amend(path string, derive func(old []byte) ([]byte, error)) (Change, error) {
	c := Change{Path: path, derive: derive}
	if err := c.read(); err != nil {
		return Change{}, err
	}
	return c, c.update()
}

// Replace is Amend for a text that replaces whatever the file holds.
func Replace(path string, text []byte) (Change, error) {
	c, err := Amend(path, func([]byte) ([]byte, error) { return text, nil })
	if errors.Is(err, ErrOverLimit) {
		c, err = Change{Path: path, New: text}, nil // only a program writes so much
	}
	c.Replaces, c.derive, c.encoding = true, nil, encoding.Nop
	return c, err
}

// Rewrite is Amend for a function that sees only LF line endings. The result is given the file's own.
func Rewrite(path string, derive func(old []byte) ([]byte, error)) (Change, error) {
	return Amend(path, func(old []byte) ([]byte, error) {
		text, err := derive(LF(old))
		return EndLinesLike(old, text), err
	})
}

func (c *Change) read() error {
	c.Old = nil
	c.encoding = encoding.Nop
	info, err := os.Stat(c.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name a file", c.Path)
	case !info.Mode().IsRegular():
		return nil // a device or a pipe holds nothing to keep
	}
	file, err := os.Open(c.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	start := make([]byte, 3)
	n, _ := file.ReadAt(start, 0) // ReadAll reports any fault
	c.encoding = markedEncoding(start[:n])
	c.Old, err = ReadAll(c.Path, file)
	return err
}

// markedEncoding returns the encoder that writes a file's byte order mark back.
func markedEncoding(start []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(start, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(start, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(start, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.Nop
}

func (c *Change) update() (err error) {
	c.New, err = c.derive(c.Old)
	if err != nil && c.Path != "" {
		return fmt.Errorf("%s: %w", c.Path, err)
	}
	return err
}

// refresh works the change out again if another run has written the file since it was read.
func (c *Change) refresh() error {
	before := c.Old
	if err := c.read(); err != nil {
		return err
	}
	if bytes.Equal(before, c.Old) {
		return nil
	}
	return c.update()
}

// LF turns CRLF line endings into LF.
func LF(text []byte) []byte {
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// EndLinesLike gives text the line ending of the first line of model.
func EndLinesLike(model, text []byte) []byte {
	if first, _, _ := bytes.Cut(model, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return bytes.ReplaceAll(LF(text), []byte("\n"), []byte("\r\n"))
	}
	return text
}
