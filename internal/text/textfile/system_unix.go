//go:build unix

package textfile

import (
	"io/fs"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// folderLock locks the folder itself, which leaves no file behind.
func folderLock(folder string) *flock.Flock {
	return flock.New(folder, flock.SetFlag(os.O_RDONLY))
}

func copyOwner(from fs.FileInfo, to string) error {
	owner := from.Sys().(*syscall.Stat_t)
	return os.Chown(to, int(owner.Uid), int(owner.Gid))
}
