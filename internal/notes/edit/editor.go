package edit

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Editor lets the user change a file, and returns when they are done.
type Editor func(file string) error

// Edit opens a pull request's notes in the editor, and saves what changed as a map.
// Until that has worked, the typed text stays in a draft that the next edit reopens.
func (open Editor) Edit(p *project.Project, folders *maps.Folders, merge changelog.Merge, notes []changelog.Note) error {
	form := maps.NewForm(merge.Ref(), notes)
	untouched, err := form.Text()
	if err != nil {
		return err
	}
	draft := draftPath(folders.Dir, merge.Ref())
	unlock, err := lockDraft(draft, merge.Ref())
	if err != nil {
		return err
	}
	defer unlock()
	if err := startDraft(p.Log, draft, untouched, merge.Ref()); err != nil {
		return err
	}
	editorErr := open(draft)
	typed, readErr := textfile.Read(draft)
	err = cmp.Or(editorErr, readErr)
	if err == nil {
		err = saveForm(p, folders, merge, notes, form, draft, typed)
	}
	if err != nil && readErr == nil && !bytes.Equal(typed, untouched) {
		return fmt.Errorf("%w\nWhat you typed is kept in %s; edit %s again to go on with it", err, draft, merge.Ref())
	}
	return cmp.Or(err, os.Remove(draft))
}

// lockDraft keeps a second editor from typing into the same draft, which the first would then delete.
func lockDraft(draft string, ref changelog.Ref) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(draft), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(draft + ".lock")
	if locked, err := lock.TryLock(); err == nil && !locked {
		return nil, fmt.Errorf("%s is open in another editor; close that first", ref)
	}
	return func() { _ = lock.Close() }, nil // the lock ends with the process at the latest
}

func startDraft(log runlog.Log, draft string, text []byte, ref changelog.Ref) error {
	if _, err := os.Stat(draft); err == nil {
		log.Infof("reopening your unsaved edit of %s", ref)
		return nil
	}
	return textfile.Write(draft, text)
}

func saveForm(p *project.Project, folders *maps.Folders, merge changelog.Merge, notes []changelog.Note, form maps.Form, draft string, typed []byte) error {
	fields, err := form.Changes(draft, typed)
	if err != nil {
		return err
	}
	// Saving a map with no change records that it was checked against the description.
	if fields == (maps.Fields{}) && !folders.Has(merge) {
		p.Log.Info("nothing changed")
		return nil
	}
	// The form shows all notes as one text, so a new text stands for them all.
	if fields.Text == nil {
		fields = keepOthers(p.Log, fields, notes)
	}
	return save(p, folders, merge, fields)
}

// draftPath lies outside the maps folder, where a broken draft would stop every render.
func draftPath(mapsDir string, ref changelog.Ref) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = os.TempDir()
	}
	absolute, _ := filepath.Abs(mapsDir) // it only tells projects apart
	return filepath.Join(dir, "gatelog", "drafts", fmt.Sprintf("%.6x-%s.yaml", sha256.Sum256([]byte(absolute)), maps.FileStem(ref)))
}
