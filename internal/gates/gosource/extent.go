package gosource

import (
	"io/fs"
	"path"
	"slices"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// extent is the part of a tree that is searched for gates, with its symbolic links followed, and what was found there.
type extent struct {
	fsys   fs.FS
	index  Index
	search Search
	// roots are the folders that were asked for, and linkedDirs those that only a link leads to.
	roots, linkedDirs []string
	// files are those that are wanted, or that cannot be read. The latter are reported when their package is loaded.
	files []string
	// broken are the links that may lead to Go source, and that cannot be followed.
	broken []string
}

// search looks below dirs, or in the whole tree if there are none.
func search(fsys fs.FS, dirs []string, index Index, s Search) (*extent, error) {
	a := &extent{fsys: fsys, index: index, search: s}
	for _, dir := range dirs {
		root, err := textfile.Resolve(fsys, path.Clean(dir))
		if err != nil {
			return nil, err
		}
		a.roots = append(a.roots, root)
	}
	if err := a.searchIn(a.roots); err != nil {
		return nil, err
	}
	for i := 0; i < len(a.linkedDirs); i++ { // the list may grow
		if err := a.searchIn(a.linkedDirs[i : i+1]); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *extent) searchIn(dirs []string) error {
	files, links, err := a.index(dirs, a.search)
	a.files = append(a.files, files...)
	for _, link := range links {
		if !IsSkipped(path.Base(link)) {
			a.follow(link)
		}
	}
	return err
}

func (a *extent) follow(link string) {
	isGo := IsSourceName(path.Base(link))
	target, resolveErr := textfile.Resolve(a.fsys, link)
	info, statErr := fs.Stat(a.fsys, target)
	switch {
	case resolveErr != nil || statErr != nil:
		// A name with no ending may be that of a folder.
		if isGo || path.Ext(link) == "" {
			a.broken = append(a.broken, link)
		}
	case info.IsDir() && !a.reaches(path.Join(target, "any.go")):
		a.linkedDirs = append(a.linkedDirs, target)
	case !info.IsDir() && isGo && !a.reaches(target) && a.isWanted(link):
		a.files = append(a.files, link)
	}
}

func (a *extent) isWanted(file string) bool {
	text, err := textfile.ReadFS(a.fsys, file)
	return err != nil || a.search.Wants(text)
}

// reaches reports whether the search comes upon a file by its own name.
func (a *extent) reaches(file string) bool {
	return IsSourceName(path.Base(file)) && (isReached(file, a.roots) || len(a.linkedDirs) > 0 && isReached(file, a.linkedDirs))
}

// isReached reports whether a file lies below one of roots, with no skipped
// folder such as vendor in between. No roots stand for the whole tree.
func isReached(name string, roots []string) bool {
	for dir := path.Dir(name); !slices.Contains(roots, dir); dir = path.Dir(dir) {
		if dir == "." {
			return len(roots) == 0
		}
		if IsSkipped(path.Base(dir)) {
			return false
		}
	}
	return true
}

// packages returns the folders of the files that were found.
func (a *extent) packages() []string {
	var dirs []string
	for _, name := range a.files {
		dirs = append(dirs, path.Dir(name))
	}
	return sortedUnique(dirs)
}
