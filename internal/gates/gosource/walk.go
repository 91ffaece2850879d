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
			case name != root && isSkipped(path.Base(name)):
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

// walk visits the Go files that the go command would build. The text is valid
// only during the call.
func walk(fsys fs.FS, dirs []string, visit func(name string, text []byte)) error {
	var buffer bytes.Buffer
	return walkEntries(fsys, dirs, func(name string, entry fs.DirEntry) error {
		if !entry.Type().IsRegular() || !isSourceName(entry.Name()) {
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

// grep is an Index's Grep that reads every file.
func grep(fsys fs.FS, dirs, words []string) ([]string, error) {
	var names []string
	err := walk(fsys, dirs, func(name string, text []byte) {
		if containsAny(text, words...) {
			names = append(names, name)
		}
	})
	return names, err
}

// findLinks is an Index's Links that lists every folder.
func findLinks(fsys fs.FS, dirs []string) ([]string, error) {
	var links []string
	err := walkEntries(fsys, dirs, func(name string, entry fs.DirEntry) error {
		if isLink(entry) {
			links = append(links, name)
		}
		return nil
	})
	return links, err
}

func isLink(entry fs.DirEntry) bool { return entry.Type()&fs.ModeSymlink != 0 }

func isHidden(base string) bool { return base[0] == '.' || base[0] == '_' }

func isSourceName(base string) bool {
	return strings.HasSuffix(base, ".go") && !strings.HasSuffix(base, "_test.go") && !isHidden(base)
}

func isSkipped(dir string) bool {
	return dir == "vendor" || dir == "testdata" || dir == "node_modules" || isHidden(dir)
}
