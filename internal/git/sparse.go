package git

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Absent returns the files that HEAD has and that were never checked out, with
// their folders. That is none, except in a sparse checkout or a clone with no checkout.
func (r *Repo) Absent() (map[string]bool, error) {
	if r.absent != nil || r.Bare {
		return r.absent, nil
	}
	names, err := r.notCheckedOut()
	if err != nil {
		return nil, err
	}
	r.absent = map[string]bool{}
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(r.Root, name)); err == nil {
			continue // the user has put it there all the same
		}
		for !r.absent[name] { // up to ".", which is its own folder
			r.absent[name] = true
			name = path.Dir(name)
		}
	}
	return r.absent, nil
}

func (r *Repo) notCheckedOut() ([]string, error) {
	if _, err := os.Stat(filepath.Join(r.gitDir, "index")); err != nil {
		out, _ := r.run("ls-tree", "-r", "-z", "--name-only", "HEAD") // a new repository has no HEAD either
		return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), nil
	}
	if !r.isSparse() {
		return nil, nil
	}
	out, err := r.run("ls-files", "-z", "-t")
	var names []string
	for line := range strings.SplitSeq(out, "\x00") {
		if name, skipped := strings.CutPrefix(line, "S "); skipped {
			names = append(names, name)
		}
	}
	return names, err
}

func (r *Repo) isSparse() bool {
	if _, isSet := r.settings()["core.sparsecheckout"]; !isSet {
		return false
	}
	value, _ := r.run("config", "--type=bool", "core.sparseCheckout") // git knows the many ways to write true
	return value == "true"
}

// WithAbsent adds the absent files, as HEAD has them, to those of the working tree.
func (r *Repo) WithAbsent(disk fs.FS) (fs.FS, error) {
	absent, err := r.Absent()
	if err != nil || len(absent) == 0 {
		return disk, err
	}
	return sparseTree{disk: disk, head: r.Tree("HEAD"), absent: absent}, nil
}

type sparseTree struct {
	disk, head fs.FS
	absent     map[string]bool
}

// holder returns the files that have a name: those on disk if they can.
func (s sparseTree) holder(name string) fs.FS {
	if !s.absent[name] {
		return s.disk
	}
	if _, err := fs.Lstat(s.disk, name); err == nil {
		return s.disk // a folder that is partly checked out
	}
	return s.head
}

func (s sparseTree) Open(name string) (fs.File, error) {
	// A link on disk may lead to an absent file.
	if resolved, err := textfile.Resolve(s, name); err == nil {
		name = resolved
	}
	return s.holder(name).Open(name)
}

func (s sparseTree) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(s.holder(name), name) }
func (s sparseTree) ReadLink(name string) (string, error)   { return fs.ReadLink(s.holder(name), name) }

func (s sparseTree) ReadDir(dir string) ([]fs.DirEntry, error) {
	if resolved, err := textfile.Resolve(s, dir); err == nil {
		dir = resolved
	}
	entries, err := fs.ReadDir(s.holder(dir), dir)
	if err != nil || !s.absent[dir] {
		return entries, err
	}
	committed, err := fs.ReadDir(s.head, dir)
	for _, entry := range committed {
		if s.absent[path.Join(dir, entry.Name())] {
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), err
}
