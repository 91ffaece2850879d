package git

import (
	"bytes"
	"io"
	"io/fs"
	"time"
)

// entry is a file or folder of a tree. It serves as its own fs.FileInfo.
type entry struct {
	name, id string
	mode     fs.FileMode
	repo     *Repo
	children []*entry // nil until a folder is read
	// opened is set for a folder once its listing has been handed out, or has failed.
	opened bool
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
