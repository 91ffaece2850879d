//go:build !unix

package textfile

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// folderLock locks a file that stands for the folder, since Windows locks only files.
func folderLock(folder string) *flock.Flock {
	return flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("gatelog-%.8x.lock", sha256.Sum256([]byte(folder)))))
}

// copyOwner does nothing, since a new file takes its access rights from its folder.
func copyOwner(fs.FileInfo, string) error { return nil }
