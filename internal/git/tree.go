package git

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Tree is the files of a commit. Objects are read as they are opened, by
// one goroutine at a time, and symbolic links are followed within the commit.
type Tree struct {
	repo *Repo
	root *entry
	// seen holds what each name that was looked up led to, which is nil if it led nowhere.
	seen map[string]*entry
}

// Tree returns the files of a commit.
func (r *Repo) Tree(commit string) *Tree {
	root := &entry{name: ".", id: commit + "^{tree}", mode: fs.ModeDir}
	return &Tree{repo: r, root: root, seen: map[string]*entry{".": root}}
}

// ReadsLike reports whether another tree would have given the same answers as this one has so far.
// What was worked out from this one then holds for both.
func (t *Tree) ReadsLike(other *Tree) bool {
	for name, was := range t.seen {
		now, err := other.find(name)
		if was == nil && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if was == nil || err != nil || now.mode != was.mode {
			return false
		}
		onlyPassed := was.IsDir() && !was.opened
		if now.id != was.id && !onlyPassed {
			return false
		}
	}
	return true
}

// Open reads a file, or lists a folder.
func (t *Tree) Open(name string) (fs.File, error) {
	opened, err := t.open(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return opened, nil
}

// Stat spares fs.Stat from reading the file.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	e, err := t.follow(name)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return e, nil
}

// Lstat describes a symbolic link itself, and not what it leads to.
func (t *Tree) Lstat(name string) (fs.FileInfo, error) {
	e, err := t.findLink(name)
	if err != nil {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: err}
	}
	return e, nil
}

// ReadLink returns where a symbolic link points.
func (t *Tree) ReadLink(name string) (string, error) {
	e, err := t.findLink(name)
	if err != nil || e.mode != fs.ModeSymlink {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: cmp.Or(err, fs.ErrInvalid)}
	}
	target, err := t.repo.structure(e.id)
	return string(target.content), err
}

// follow finds what a name leads to, through any links.
func (t *Tree) follow(name string) (*entry, error) {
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
func (t *Tree) findLink(name string) (*entry, error) {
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

func (t *Tree) open(name string) (*file, error) {
	e, err := t.follow(name)
	if err != nil {
		return nil, err
	}
	if e.IsDir() {
		if err := t.list(e); err != nil {
			return nil, err
		}
		e.opened = true
		return &file{Reader: bytes.NewReader(nil), entry: e, unread: e.children}, nil
	}
	blob, err := t.repo.object(e.id)
	if err != nil {
		return nil, err
	}
	return &file{Reader: bytes.NewReader(blob.content), entry: e}, nil
}

// find follows no link.
func (t *Tree) find(name string) (*entry, error) {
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
		t.seen[name] = nil
		return nil, fs.ErrNotExist
	}
	t.seen[name] = parent.children[i]
	return parent.children[i], nil
}

// list fills in the children of a folder, once.
func (t *Tree) list(dir *entry) error {
	if dir.children != nil || !dir.IsDir() {
		return nil
	}
	listing, err := t.repo.structure(dir.id)
	if err != nil {
		dir.opened = true // another version of the folder may be readable, so ReadsLike must compare the two
		return err
	}
	dir.children, err = t.repo.parseTree(listing)
	return err
}

// maxStructure is how many bytes of listings and links a repository keeps.
const maxStructure = 4 << 20

// structure is object for a folder's listing or a link's target. It keeps them,
// since they are asked for again and again, and neighbouring commits share most.
func (r *Repo) structure(name string) (object, error) {
	if known, ok := r.structures[name]; ok {
		return known, nil
	}
	found, err := r.object(name)
	if err != nil {
		return object{}, err
	}
	if r.structures == nil || r.structureSize > maxStructure {
		r.structures = map[string]object{}
		r.structureSize = 0
	}
	r.structures[name] = found
	r.structureSize += len(found.content)
	return found, nil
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
