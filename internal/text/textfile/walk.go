package textfile

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
)

// Walk is fs.WalkDir, except that it follows symbolic links. It enters a folder
// only once, however many links lead there. A link that cannot be followed is
// handed to visit with an error.
func Walk(fsys fs.FS, root string, visit fs.WalkDirFunc) error {
	w := walker{fsys: fsys, visit: visit, entered: map[string]bool{}, pending: []folderLink{{name: root, target: root}}}
	// Links wait their turn, so that a folder is known by its own name where it has one.
	for i := 0; i < len(w.pending); i++ {
		if err := w.walk(w.pending[i]); err != nil {
			return err
		}
	}
	return nil
}

type walker struct {
	fsys  fs.FS
	visit fs.WalkDirFunc
	// entered holds the folders so far, by where they really are.
	entered map[string]bool
	pending []folderLink
}

// folderLink is a way into a folder, and the path of the folder itself.
type folderLink struct{ name, target string }

// maxFolderLinks ends a walk through links that lead to each other under ever longer names.
const maxFolderLinks = 10_000

func (w *walker) walk(root folderLink) error {
	return fs.WalkDir(w.fsys, root.name, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return w.visit(name, entry, blameLink(w.fsys, name, err))
		}
		below, _ := filepath.Rel(root.name, name) // name starts with root.name
		place := path.Join(root.target, filepath.ToSlash(below))
		switch {
		case entry.Type()&fs.ModeSymlink != 0:
			return w.follow(name, place, entry)
		case entry.IsDir() && w.entered[place]:
			return fs.SkipDir
		case entry.IsDir():
			w.entered[place] = true
		}
		return w.visit(name, entry, nil)
	})
}

func (w *walker) follow(name, place string, link fs.DirEntry) error {
	info, err := Stat(w.fsys, name)
	if err != nil {
		return w.visit(name, link, err)
	}
	if !info.IsDir() {
		return w.visit(name, fs.FileInfoToDirEntry(info), nil)
	}
	if len(w.pending) > maxFolderLinks {
		return fmt.Errorf("%s is past the limit of %d links to folders; check for a loop", name, maxFolderLinks)
	}
	target, err := fs.ReadLink(w.fsys, name)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(target) {
		target = path.Join(path.Dir(place), filepath.ToSlash(target))
	}
	w.pending = append(w.pending, folderLink{name: name, target: target})
	return nil
}
