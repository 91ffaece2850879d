package textfile

import (
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

// lockFolders waits for the folders of some files, and returns what releases them.
func lockFolders(files []string) (unlock func()) {
	var folders []string
	for _, file := range files {
		if !isStream(file) {
			folders = append(folders, filepath.Dir(file))
		}
	}
	// Every run locks in the same order, so that no two wait for each other.
	slices.Sort(folders)
	var locks []*flock.Flock
	for _, folder := range slices.Compact(folders) {
		lock := folderLock(folder)
		// Some network file systems have no locks. Save still reads each file again just before it writes.
		_ = lock.Lock()
		locks = append(locks, lock)
	}
	return func() {
		for _, lock := range locks {
			_ = lock.Close() // the lock ends with the process at the latest
		}
	}
}
