package gosource

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// walk visits the Go files that the go command would build. The text is valid
// only during the call.
func walk(fsys fs.FS, dirs []string, visit func(name string, text []byte)) error {
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	var buffer bytes.Buffer
	for _, root := range dirs {
		if _, err := fs.Stat(fsys, root); isMissing(err) {
			continue
		}
		err := fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && name != root && isSkipped(path.Base(name)):
				return fs.SkipDir
			case isSource(entry):
				if err := readSource(fsys, name, &buffer); err != nil {
					return err
				}
				visit(name, buffer.Bytes())
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("reading Go source: %w", err)
		}
	}
	return nil
}

func isHidden(base string) bool { return base[0] == '.' || base[0] == '_' }

func isSource(entry fs.DirEntry) bool {
	name := entry.Name()
	if !entry.Type().IsRegular() || !strings.HasSuffix(name, ".go") {
		return false
	}
	return !strings.HasSuffix(name, "_test.go") && !isHidden(name)
}

func isSkipped(dir string) bool {
	return dir == "vendor" || dir == "testdata" || dir == "node_modules" || isHidden(dir)
}
