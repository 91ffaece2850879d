package git

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// WorkTree returns the files on disk, and those that a sparse checkout leaves
// out. Listings lack what git ignores and other repositories nested inside, so
// that they match what a commit would hold.
func (r *Repo) WorkTree() (fs.FS, error) {
	out, err := r.run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return nil, err
	}
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(out, "\x00") {
		ignored[strings.TrimSuffix(name, "/")] = true
	}
	files, err := r.WithAbsent(os.DirFS(r.Root))
	if err != nil {
		return nil, err
	}
	return workTree{ReadLinkFS: files.(fs.ReadLinkFS), ignored: ignored, listings: map[string][]fs.DirEntry{}}, nil
}

type workTree struct {
	fs.ReadLinkFS
	ignored map[string]bool
	// listings are kept, since a job may walk the tree several times.
	listings map[string][]fs.DirEntry
}

func (w workTree) ReadDir(dir string) ([]fs.DirEntry, error) {
	if entries, isKnown := w.listings[dir]; isKnown {
		return slices.Clone(entries), nil
	}
	entries, err := fs.ReadDir(w.ReadLinkFS, dir)
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := path.Join(dir, entry.Name())
		return w.ignored[name] || entry.IsDir() && w.isRepository(name)
	})
	if err == nil {
		w.listings[dir] = slices.Clone(entries)
	}
	return entries, err
}

func (w workTree) isRepository(dir string) bool {
	_, err := fs.Stat(w.ReadLinkFS, path.Join(dir, ".git"))
	return err == nil
}

// HasFile reports whether some repository tracks a file, and has its text as it is now.
func HasFile(ctx context.Context, name string) bool {
	r, err := Open(ctx, filepath.Dir(name))
	if err != nil {
		return false
	}
	defer r.Close()
	absolute, err := textfile.RealPath(name)
	if err != nil {
		return false
	}
	id, err := r.run("hash-object", "--", absolute)
	staged, _ := r.run("ls-files", "--stage", "--", ":(literal)"+absolute) // a failure lists nothing
	return err == nil && strings.Contains(staged, " "+id+" ")
}
