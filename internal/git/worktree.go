package git

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// WorkTree returns the files on disk. Listings leave out what git ignores and
// other repositories nested inside, so that they match what a commit would hold.
func (r *Repo) WorkTree() (fs.FS, error) {
	out, err := r.run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return nil, err
	}
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(out, "\x00") {
		ignored[strings.TrimSuffix(name, "/")] = true
	}
	return workTree{FS: os.DirFS(r.Root), ignored: ignored}, nil
}

type workTree struct {
	fs.FS
	ignored map[string]bool
}

func (w workTree) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, dir)
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := path.Join(dir, entry.Name())
		return w.ignored[name] || (entry.IsDir() && w.isRepository(name))
	})
	return entries, err
}

func (w workTree) isRepository(dir string) bool {
	_, err := fs.Stat(w.FS, path.Join(dir, ".git"))
	return err == nil
}
