package gosource

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// walkEntries visits all but the folders below dirs, outside those that the go command skips. It follows no link.
func walkEntries(fsys fs.FS, dirs []string, visit func(name string, entry fs.DirEntry) error) error {
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	for _, root := range dirs {
		if _, err := fs.Stat(fsys, root); isMissing(err) {
			continue
		}
		err := fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case !entry.IsDir():
				return visit(name, entry)
			case name != root && IsSkipped(path.Base(name)):
				return fs.SkipDir
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("reading Go source: %w", err)
		}
	}
	return nil
}

// walk visits the Go files that the go command would build, and the symbolic links.
// The text is valid only during the call.
func walk(fsys fs.FS, dirs []string, visit func(name string, text []byte), visitLink func(name string)) error {
	var buffer bytes.Buffer
	return walkEntries(fsys, dirs, func(name string, entry fs.DirEntry) error {
		if isLink(entry) {
			visitLink(name)
		}
		if !entry.Type().IsRegular() || !IsSourceName(entry.Name()) {
			return nil
		}
		err := readSource(fsys, name, &buffer)
		switch {
		case errors.Is(err, textfile.ErrLost):
			return nil // reading the gates has reported it
		case err == nil:
			visit(name, buffer.Bytes())
		}
		return err
	})
}

func isLink(entry fs.DirEntry) bool { return entry.Type()&fs.ModeSymlink != 0 }

func isHidden(base string) bool { return base[0] == '.' || base[0] == '_' }

// IsSourceName reports whether a file of that name can declare gates.
func IsSourceName(base string) bool {
	return strings.HasSuffix(base, ".go") && !strings.HasSuffix(base, "_test.go") && !isHidden(base)
}

// IsSkipped reports whether a folder of that name is searched only if it is asked for.
func IsSkipped(dir string) bool {
	return dir == "vendor" || dir == "testdata" || dir == "node_modules" || isHidden(dir)
}
