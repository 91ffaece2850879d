package git

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Tree returns the files of a commit. Objects are read as they are opened, by
// one goroutine at a time, and symbolic links are followed within the commit.
func (r *Repo) Tree(commit string) fs.FS { return r.tree(commit) }

func (r *Repo) tree(commit string) *tree {
	return &tree{repo: r, root: &entry{name: ".", id: commit + "^{tree}", mode: fs.ModeDir}}
}

type tree struct {
	repo *Repo
	root *entry
}

// entry is a file or folder of a tree. It serves as its own fs.FileInfo.
type entry struct {
	name, id string
	mode     fs.FileMode
	repo     *Repo
	children []*entry // nil until a folder is read
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Mode() fs.FileMode  { return e.mode | 0o444 }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }

func (e *entry) Size() int64 {
	if e.IsDir() {
		return 0
	}
	blob, _ := e.repo.object(e.id) // Open reports the error
	return int64(len(blob.content))
}

func (t *tree) Open(name string) (fs.File, error) {
	opened, err := t.open(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return opened, nil
}

// Stat spares fs.Stat from reading the file.
func (t *tree) Stat(name string) (fs.FileInfo, error) {
	e, err := t.follow(name)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return e, nil
}

func (t *tree) Lstat(name string) (fs.FileInfo, error) {
	e, err := t.findLink(name)
	if err != nil {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: err}
	}
	return e, nil
}

func (t *tree) ReadLink(name string) (string, error) {
	e, err := t.findLink(name)
	if err != nil || e.mode != fs.ModeSymlink {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: cmp.Or(err, fs.ErrInvalid)}
	}
	target, err := t.repo.object(e.id)
	return string(target.content), err
}

// follow finds what a name leads to, through any links.
func (t *tree) follow(name string) (*entry, error) {
	if e, err := t.find(name); err == nil && e.mode != fs.ModeSymlink {
		return e, nil
	}
	resolved, err := textfile.Resolve(t, name)
	if err != nil {
		return nil, err
	}
	return t.find(resolved)
}

// findLink is follow, except that a link at the end of the name is itself the answer.
func (t *tree) findLink(name string) (*entry, error) {
	if e, err := t.find(name); !errors.Is(err, errThroughLink) {
		return e, err
	}
	folder, err := textfile.Resolve(t, path.Dir(name))
	if err != nil {
		return nil, err
	}
	return t.find(path.Join(folder, path.Base(name)))
}

var errThroughLink = errors.New("the path leads through a link")

func (t *tree) open(name string) (*file, error) {
	e, err := t.follow(name)
	if err != nil {
		return nil, err
	}
	if e.IsDir() {
		if err := t.list(e); err != nil {
			return nil, err
		}
		return &file{Reader: bytes.NewReader(nil), entry: e, unread: e.children}, nil
	}
	blob, err := t.repo.object(e.id)
	if err != nil {
		return nil, err
	}
	return &file{Reader: bytes.NewReader(blob.content), entry: e}, nil
}

// find follows no link.
func (t *tree) find(name string) (*entry, error) {
	if !fs.ValidPath(name) {
		return nil, fs.ErrInvalid
	}
	if name == "." {
		return t.root, nil
	}
	parent, err := t.find(path.Dir(name))
	if err != nil {
		return nil, err
	}
	if parent.mode == fs.ModeSymlink {
		return nil, errThroughLink
	}
	if err := t.list(parent); err != nil {
		return nil, err
	}
	byName := func(e *entry, name string) int { return strings.Compare(e.name, name) }
	i, found := slices.BinarySearchFunc(parent.children, path.Base(name), byName)
	if !found {
		return nil, fs.ErrNotExist
	}
	return parent.children[i], nil
}

// list fills in the children of a folder, once.
func (t *tree) list(dir *entry) error {
	if dir.children != nil || !dir.IsDir() {
		return nil
	}
	listing, err := t.repo.object(dir.id)
	if err != nil {
		return err
	}
	dir.children, err = t.repo.parseTree(listing)
	return err
}

// parseTree returns the entries of a folder, sorted by name and without submodules. A tree
// object is a series of records, each made of "MODE NAME", a zero byte and a binary ID.
func (r *Repo) parseTree(listing object) ([]*entry, error) {
	idSize := len(listing.id) / 2 // two hex digits make a byte
	children := []*entry{}
	for records := listing.content; len(records) > 0; {
		header, rest, _ := bytes.Cut(records, []byte{0})
		mode, name, _ := strings.Cut(string(header), " ")
		if len(rest) < idSize || name == "" {
			return nil, fmt.Errorf("tree %s is damaged", listing.id)
		}
		child := &entry{name: name, id: hex.EncodeToString(rest[:idSize]), repo: r}
		records = rest[idSize:]
		switch strings.TrimPrefix(mode, "0") {
		case "160000": // a submodule
			continue
		case "40000":
			child.mode = fs.ModeDir
		case "120000":
			child.mode = fs.ModeSymlink
		}
		children = append(children, child)
	}
	slices.SortFunc(children, func(a, b *entry) int { return strings.Compare(a.name, b.name) })
	return children, nil
}

// file is an open file or folder.
type file struct {
	*bytes.Reader
	entry  *entry
	unread []*entry // the children that ReadDir has yet to return
}

func (f *file) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *file) Close() error               { return nil }

func (f *file) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	entries := make([]fs.DirEntry, n)
	for i := range entries {
		entries[i] = fs.FileInfoToDirEntry(f.unread[i])
	}
	f.unread = f.unread[n:]
	return entries, nil
}
