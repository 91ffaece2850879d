package gosource

import (
	"io/fs"
	"strings"
)

// Search is a search for Go files.
type Search struct {
	// Name is a key for caching results. Two searches with the same name want the same files.
	Name string
	// Wants must not keep the text.
	Wants func(text []byte) bool
}

func searchForWords(words ...string) Search {
	return Search{Name: strings.Join(words, "\n"), Wants: func(text []byte) bool { return containsAny(text, words...) }}
}

// Index searches a tree below dirs, or all of it if there are none. It passes over the folders that
// are skipped, and follows no symbolic link. It returns the wanted files, and every link.
type Index func(dirs []string, search Search) (files, links []string, err error)

// PlainIndex is the Index that reads every file.
func PlainIndex(fsys fs.FS) Index {
	return func(dirs []string, search Search) (files, links []string, err error) {
		visitFile := func(name string, text []byte) {
			if search.Wants(text) {
				files = append(files, name)
			}
		}
		visitLink := func(name string) { links = append(links, name) }
		err = walk(fsys, dirs, visitFile, visitLink)
		return files, links, err
	}
}
