package git

import (
	"os"

	"golang.org/x/sys/unix"
)

// widen lets git write on while a large file is being searched. If it fails, reading is only slower.
func widen(pipe *os.File) {
	_, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 1<<20)
}
