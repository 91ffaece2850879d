package checkout

import (
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// CheckPresent refuses a change to a file that a sparse checkout leaves out.
// It was worked out from nothing, and would replace the committed file.
func (f *Folder) CheckPresent(files ...textfile.Change) error {
	for _, file := range files {
		if name, absent := f.isAbsent(file.Path); absent && file.Old == nil {
			return fmt.Errorf("%s is not checked out, so it cannot be changed; run `git sparse-checkout add %s`", name, path.Dir(name))
		}
	}
	return nil
}

// WarnIfSparse is for a folder that is read from disk, where a sparse checkout may hide some of it.
func (f *Folder) WarnIfSparse(log runlog.Log, dir string) {
	if name, absent := f.isAbsent(dir); absent {
		log.Warnf("some files below %s are not checked out, and are not read; run `git sparse-checkout add %s`", dir, name)
	}
}

// isAbsent reports whether a path on disk is that of an absent file, or of a folder with one. It returns its path from the root.
func (f *Folder) isAbsent(name string) (string, bool) {
	if f.Repo == nil {
		return "", false
	}
	absent, _ := f.Repo.Absent() // reading the config would have failed first
	relative, inside := f.WouldBeWithin(name)
	return relative, inside && absent[relative]
}

// WouldBeWithin is Within for a file that need not exist.
func (f *Folder) WouldBeWithin(name string) (string, bool) {
	if _, err := os.Lstat(name); err == nil || filepath.Dir(name) == name {
		return f.Within(name)
	}
	folder, inside := f.WouldBeWithin(filepath.Dir(filepath.Clean(name)))
	return path.Join(folder, filepath.Base(name)), inside
}
