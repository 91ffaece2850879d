package checkout

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Files returns the working tree with all that a sparse checkout leaves out, or
// the files of HEAD in a bare repository.
func (f *Folder) Files() (fs.FS, error) {
	if f.IsBare() {
		head, err := f.Repo.Resolve("HEAD")
		if err != nil {
			return nil, err
		}
		return f.Repo.Tree(head), nil
	}
	// A link in the repository must not lead a read out of it.
	root, err := os.OpenRoot(f.Root)
	if err != nil {
		return nil, err
	}
	if f.Repo == nil {
		return root.FS(), nil
	}
	return f.Repo.WithAbsent(root.FS())
}

// FilesAtTag returns nil if there is no such tag.
func (f *Folder) FilesAtTag(name string) fs.FS {
	if f.Repo == nil || name == "" || !f.Repo.HasTag(name) {
		return nil
	}
	commit, _ := f.Repo.Resolve("refs/tags/" + name) // it is there
	return f.Repo.Tree(commit)
}

// ReadFile reads a file by its path from the root.
func (f *Folder) ReadFile(name string) ([]byte, error) {
	files, err := f.Files()
	if err != nil {
		return nil, err
	}
	return textfile.ReadFS(files, name)
}

// Within returns the path from the root to a file on disk. It
// reports false if the file lies outside, or does not exist.
func (f *Folder) Within(name string) (string, bool) {
	root, err := textfile.RealPath(f.Root)
	if err != nil {
		return "", false
	}
	target, err := textfile.RealPath(name)
	if err != nil {
		return "", false
	}
	relative, err := filepath.Rel(root, target)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// NameOf returns the path from the root to a file that may not exist yet, or else the path as it is.
func (f *Folder) NameOf(file string) string {
	if name, isInside := f.Within(file); isInside {
		return name
	}
	if name, err := filepath.Rel(f.Root, file); err == nil && filepath.IsLocal(name) {
		return filepath.ToSlash(name)
	}
	return file
}

// TreePaths turns paths as the user typed them into paths from the root. One
// that exists in the current folder means that, as it does for git.
func (f *Folder) TreePaths(names []string) ([]string, error) {
	var paths []string
	for _, name := range names {
		relative, ok := f.Within(name)
		if !ok {
			relative = path.Clean(strings.TrimSuffix(filepath.ToSlash(name), "/..."))
		}
		if !fs.ValidPath(relative) {
			return nil, fmt.Errorf("%s is outside the repository; give a path from its root", name)
		}
		paths = append(paths, relative)
	}
	return paths, nil
}

// Save writes all of the files that are stale, or none of them, and names each.
func (f *Folder) Save(log runlog.Log, files ...textfile.Change) error {
	if err := f.CheckPresent(files...); err != nil {
		return err
	}
	f.saving.Lock()
	defer f.saving.Unlock()
	written, err := textfile.Save(f.ctx, files...)
	for _, path := range written {
		log.Infof("wrote %s", FromHere(path))
	}
	return err
}

// FromHere shortens a path that lies below the current folder.
func FromHere(name string) string {
	here, _ := os.Getwd() // on failure the path stays as it is
	if relative, err := filepath.Rel(here, name); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return name
}
