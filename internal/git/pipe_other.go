//go:build !linux

package git

import "os"

// widen does nothing, since only Linux lets a pipe grow.
func widen(*os.File) {}
