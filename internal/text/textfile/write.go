package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write replaces the file at path in one step, making its folder if need be.
// It follows a symbolic link only if that stays within the link's folder.
func Write(path string, text []byte) error {
	info, err := os.Stat(path)
	if err == nil && info.Mode()&(fs.ModeCharDevice|fs.ModeNamedPipe) != 0 {
		// Renaming would replace /dev/null itself.
		return os.WriteFile(path, text, 0o644)
	}
	isNew := err != nil
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if path, err = Inside(filepath.Dir(path), filepath.Base(path)); err != nil {
		return err
	}
	if !isNew {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	if err := atomic.WriteFile(path, bytes.NewReader(text)); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	if isNew {
		return os.Chmod(path, 0o644)
	}
	return nil
}

// Inside joins folder and name, and refuses a name that leaves the folder,
// by itself or through a symbolic link. The file need not exist.
func Inside(folder, name string) (string, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return "", err
	}
	defer root.Close()
	name = filepath.Clean(filepath.FromSlash(name))
	if _, err := root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s must stay inside %s (%w); name the real file", name, folder, errors.Unwrap(err))
	}
	return filepath.Join(folder, name), nil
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
