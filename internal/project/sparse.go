package project

import (
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// CheckPresent refuses a change to a file that a sparse checkout leaves out.
// It was worked out from nothing, and would take the committed file's place.
func (p *Project) CheckPresent(files ...textfile.Change) error {
	for _, file := range files {
		if name, absent := p.isAbsent(file.Path); absent && file.Old == nil {
			return fmt.Errorf("%s is not checked out, so it cannot be changed; run `git sparse-checkout add %s`", name, path.Dir(name))
		}
	}
	return nil
}

// WarnIfSparse is for a folder that is read from disk, where a sparse checkout may hide some of it.
func (p *Project) WarnIfSparse(dir string) {
	if name, absent := p.isAbsent(dir); absent {
		p.Log.Warnf("some files below %s are not checked out, and are not read; run `git sparse-checkout add %s`", dir, name)
	}
}

// isAbsent reports whether a path on disk is that of an absent file, or of a folder with one. It returns its path from the root.
func (p *Project) isAbsent(name string) (string, bool) {
	if p.Repo == nil {
		return "", false
	}
	absent, _ := p.Repo.Absent() // reading the config would have failed first
	relative, inside := p.WouldBeWithin(name)
	return relative, inside && absent[relative]
}

// WouldBeWithin is Within for a file that need not exist.
func (p *Project) WouldBeWithin(name string) (string, bool) {
	if _, err := os.Lstat(name); err == nil || filepath.Dir(name) == name {
		return p.Within(name)
	}
	folder, inside := p.WouldBeWithin(filepath.Dir(filepath.Clean(name)))
	return path.Join(folder, filepath.Base(name)), inside
}
