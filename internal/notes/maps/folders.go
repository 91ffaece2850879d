package maps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Faults that errors wrap.
var (
	ErrNoRelease = errors.New("the release has no name")
	ErrNoFolder  = errors.New("this repository is bare")
)

// Folders hold what the release team has written.
type Folders struct {
	Maps []Map
	// Dir is where new files go: the last of the folders. It is empty in a bare repository.
	Dir string
	// DependOnRelease is set if another release has other folders.
	DependOnRelease bool

	in      Inputs
	folders []folder
	// tagged are the same folders at the release's tag, and taggedMaps their maps.
	tagged     []folder
	taggedMaps []Map
}

type folder struct {
	// name is what messages call it.
	name  string
	files fs.FS
}

// Inputs are the parts of a project that it takes to read and write its maps.
type Inputs struct {
	Folder *checkout.Folder
	// Setting is the config's changelog.maps.
	Setting string
	Log     runlog.Log
}

// Open reads the given folders, or else the config's, which need not exist.
func Open(in Inputs, dirs []string, release string) (*Folders, error) {
	f := &Folders{in: in}
	for _, dir := range dirs {
		in.Folder.WarnIfSparse(in.Log, dir)
		f.folders = append(f.folders, folder{name: dir, files: os.DirFS(dir)})
		f.Dir = dir
		if name, inside := in.Folder.Within(dir); inside {
			f.addTagged(release, name)
		}
	}
	if len(dirs) == 0 {
		if err := f.addConfigured(release); err != nil {
			return nil, err
		}
	}
	return f, f.load()
}

// OpenToEdit is Open for a job that writes, whose folder may be new.
func OpenToEdit(in Inputs, dirs []string, release string) (*Folders, error) {
	if len(dirs) > 0 {
		if err := os.MkdirAll(dirs[len(dirs)-1], 0o777); err != nil {
			return nil, err
		}
	}
	f, err := Open(in, dirs, release)
	if err != nil {
		return nil, err
	}
	if f.Dir == "" {
		return nil, ErrNoFolder
	}
	return f, nil
}

// NeedRelease reports whether Open needs the release's name to find the folders.
func NeedRelease(in Inputs, dirs []string) bool {
	return len(dirs) == 0 && strings.Contains(in.Setting, "{")
}

func (f *Folders) addConfigured(release string) error {
	setting := f.in.Setting
	f.DependOnRelease = NeedRelease(f.in, nil)
	if release == "" && f.DependOnRelease {
		return fmt.Errorf("the maps are in %s, and %w", setting, ErrNoRelease)
	}
	name := path.Clean(tagname.Expand(setting, release))
	f.addTagged(release, name)
	if !f.in.Folder.IsBare() {
		dir, err := textfile.Inside(f.in.Folder.Root, name)
		if err != nil {
			return err
		}
		f.Dir = checkout.FromHere(dir)
	}
	files, err := f.in.Folder.Files()
	if err != nil {
		return err
	}
	if _, err := textfile.Stat(files, name); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	files, err = fs.Sub(files, name)
	f.folders = []folder{{name: cmp.Or(f.Dir, setting), files: files}}
	return err
}

// addTagged is for a release that was edited on its own branch, and is rendered on another.
func (f *Folders) addTagged(release, name string) {
	tree := f.in.Folder.FilesAtTag(release)
	if tree == nil {
		return
	}
	if _, err := fs.Stat(tree, name); err == nil {
		files, _ := fs.Sub(tree, name) // the name is valid, or it would not be there
		f.tagged = append(f.tagged, folder{name: release + ":" + name, files: files})
	}
}

// Edits returns what the maps change, in order. Those at the release's tag come first, so that the others overrule them.
func (f *Folders) Edits() []changelog.Edit {
	decided := map[changelog.Ref]bool{}
	for _, m := range f.Maps {
		ref := changelog.Ref{PR: m.PR, Commit: m.Commit}
		decided[ref] = decided[ref] || m.DoNotPublish != nil
	}
	var edits []changelog.Edit
	for _, m := range f.taggedMaps {
		if decided[changelog.Ref{PR: m.PR, Commit: m.Commit}] {
			m.DoNotPublish = nil
		}
		// Of two records of one CVE, the first counts.
		if m.CVE != nil && slices.ContainsFunc(f.Maps, func(own Map) bool { return own.CVE != nil && own.CVE.ID == m.CVE.ID }) {
			m.CVE = nil
		}
		edits = append(edits, m.Edit)
	}
	for _, m := range f.Maps {
		edits = append(edits, m.Edit)
	}
	return edits
}

func (f *Folders) load() error {
	for _, folder := range f.tagged {
		// A tag cannot be mended, so a broken map there must not stop the release for good.
		maps, _, err := Load(folder.name, folder.files)
		if errors.Is(err, textfile.ErrLost) {
			return err
		}
		if err != nil {
			f.in.Log.Warnf("going on without some maps of the tag: %w", err)
		}
		f.taggedMaps = append(f.taggedMaps, maps...)
	}
	for _, folder := range f.folders {
		maps, warnings, err := Load(folder.name, folder.files)
		for _, warning := range warnings {
			f.in.Log.Warn(warning)
		}
		if err != nil {
			return err
		}
		f.Maps = append(f.Maps, maps...)
	}
	return nil
}

// Has reports whether a pull request or a commit has a map.
func (f *Folders) Has(merge changelog.Merge) bool {
	return slices.ContainsFunc(f.Maps, func(m Map) bool { return m.IsFor(merge) })
}

// Save changes some fields in a pull request's map, and records its description there.
func (f *Folders) Save(merge changelog.Merge, fields Fields) error {
	files, err := Update(f.Dir, f.Maps, Change{Merge: merge, Fields: fields})
	if err != nil {
		return err
	}
	return f.in.Folder.Save(f.in.Log, files...)
}

// Prose returns a file of the team's own Markdown from the first of some
// subfolders that has it, or nil. The empty one is the top.
func (f *Folders) Prose(name string, subfolders ...string) ([]byte, error) {
	for _, subfolder := range subfolders {
		for _, folder := range slices.Concat(f.folders, f.tagged) {
			text, err := textfile.ReadFS(folder.files, path.Join(subfolder, name))
			if !errors.Is(err, fs.ErrNotExist) {
				return text, err
			}
		}
	}
	return nil, nil
}

// ProsePath returns where to write such a file so that it is the one that a release gets, and no other does.
func (f *Folders) ProsePath(release, name string) string {
	for _, folder := range f.folders {
		if _, err := fs.Stat(folder.files, path.Join(release, name)); err == nil {
			return filepath.Join(folder.name, release, name)
		}
	}
	return filepath.Join(f.Dir, release, name)
}
