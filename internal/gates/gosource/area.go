package gosource

import (
	"io/fs"
	"path"
	"slices"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// area is the part of a tree that is searched for gates, with its symbolic links followed.
type area struct {
	fsys  fs.FS
	index Index
	// roots are the folders that were asked for, and linkedDirs those that only a link leads to.
	roots, linkedDirs []string
	// linkedFiles are the links to Go files that the search would not reach by their own names.
	linkedFiles []string
	// broken are the links that may lead to Go source, and that cannot be followed.
	broken []string
}

func newArea(fsys fs.FS, dirs []string, index Index) (*area, error) {
	a := &area{fsys: fsys, index: index}
	for _, dir := range dirs {
		root, err := textfile.Resolve(fsys, path.Clean(dir))
		if err != nil {
			return nil, err
		}
		a.roots = append(a.roots, root)
	}
	if err := a.followLinks(a.roots); err != nil {
		return nil, err
	}
	for i := 0; i < len(a.linkedDirs); i++ { // the list may grow
		if err := a.followLinks(a.linkedDirs[i : i+1]); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *area) followLinks(dirs []string) error {
	links, err := a.index.Links(dirs)
	for _, link := range links {
		if isReached(link, dirs) && !isSkipped(path.Base(link)) {
			a.follow(link)
		}
	}
	return err
}

func (a *area) follow(link string) {
	isGo := isSourceName(path.Base(link))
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
	case !info.IsDir() && isGo && !a.reaches(target):
		a.linkedFiles = append(a.linkedFiles, link)
	}
}

// reaches reports whether the search comes upon a file by its own name.
func (a *area) reaches(file string) bool {
	return isSourceName(path.Base(file)) && (isReached(file, a.roots) || len(a.linkedDirs) > 0 && isReached(file, a.linkedDirs))
}

// isReached reports whether a file lies below one of roots, with no skipped
// folder such as vendor in between. No roots stand for the whole tree.
func isReached(name string, roots []string) bool {
	for dir := path.Dir(name); !slices.Contains(roots, dir); dir = path.Dir(dir) {
		if dir == "." {
			return len(roots) == 0
		}
		if isSkipped(path.Base(dir)) {
			return false
		}
	}
	return true
}

// filesWith returns the Go files that may hold any of some words.
func (a *area) filesWith(words []string) ([]string, error) {
	searches := [][]string{a.roots}
	if len(a.linkedDirs) > 0 {
		searches = append(searches, a.linkedDirs)
	}
	names := slices.Clone(a.linkedFiles)
	for _, roots := range searches {
		files, err := a.index.Grep(roots, words)
		if err != nil {
			return nil, err
		}
		names = append(names, slices.DeleteFunc(files, func(name string) bool { return !isReached(name, roots) })...)
	}
	return names, nil
}

// packagesWith returns the folders of the Go files that hold any of some words, and that pass a closer look.
func (a *area) packagesWith(words []string, isWanted func(text []byte) bool) ([]string, error) {
	names, err := a.filesWith(words)
	var dirs []string
	for _, name := range names {
		if slices.Contains(dirs, path.Dir(name)) {
			continue
		}
		// A file that cannot be read is reported when its package is loaded.
		if text, err := textfile.ReadFS(a.fsys, name); err != nil || isWanted(text) {
			dirs = append(dirs, path.Dir(name))
		}
	}
	return dirs, err
}
