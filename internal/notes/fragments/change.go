package fragments

import (
	"io/fs"
	"reflect"
	"slices"

	"github.com/gatelog/gatelog/changelog"
)

// Between returns the fragments that one tree has and an earlier one lacks, and any that it breaks.
func (l Layouts) Between(before, after fs.FS) []changelog.Fragment {
	var fragments []changelog.Fragment
	for _, file := range l.filesIn(after) {
		if _, isFragment := l.of(file); !isFragment {
			continue
		}
		now := l.read(after, file)
		_, err := fs.Stat(before, file)
		isBroken := len(now) > 0 && now[0].Fault != ""
		if isNew := err != nil; isNew || isBroken && !reflect.DeepEqual(now, l.read(before, file)) {
			fragments = append(fragments, now...)
		}
	}
	return fragments
}

// filesIn returns all that a tree has below the layouts' folders.
func (l Layouts) filesIn(tree fs.FS) []string {
	var files []string
	for _, folder := range l.folders() {
		_ = fs.WalkDir(tree, folder, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files = append(files, file)
			}
			return nil // most of the folders do not exist
		})
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}
