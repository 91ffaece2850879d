package textfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// replacement is a file's new content, waiting to take its place.
type replacement struct {
	target  string
	content []byte
	// temporary holds the content beside the target. It is empty where the target must be written in place.
	temporary string
}

func prepare(target string, change Change) (*replacement, error) {
	content, err := change.encoding.NewEncoder().Bytes(change.New)
	if err != nil {
		return nil, err
	}
	r := &replacement{target: target, content: content}
	if isStream(target) {
		return r, nil
	}
	if err := r.writeTemporary(); err != nil {
		r.discard()
		return nil, err
	}
	return r, nil
}

func (r *replacement) writeTemporary() error {
	mode := fs.FileMode(0o666) // the umask narrows it
	old, err := os.Stat(r.target)
	if err == nil {
		mode = 0o600 // until it has the old file's own
	}
	name := filepath.Join(filepath.Dir(r.target), ".gatelog-"+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return errors.Unwrap(err) // the temporary name would only confuse
	}
	r.temporary = name
	_, err = file.Write(r.content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil || old == nil {
		return err
	}
	if copyOwner(old, name) != nil {
		// Only root may give a file away, so another user's file keeps its owner by being written in place.
		r.discard()
		return checkWritable(r.target)
	}
	return os.Chmod(name, old.Mode())
}

func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func (r *replacement) apply() error {
	if r.temporary == "" {
		return os.WriteFile(r.target, r.content, 0o666)
	}
	return atomic.ReplaceFile(r.temporary, r.target)
}

// discard removes the temporary file, if it is still there.
func (r *replacement) discard() {
	if r.temporary != "" {
		_ = os.Remove(r.temporary) // it is gone once it has been applied
		r.temporary = ""
	}
}
