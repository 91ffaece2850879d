// Command gatelog checks feature gates and writes release changelogs.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/gatelog/gatelog/internal/cli"
)

func main() {
	// The heap is mostly pull request bodies, which live to the end and cost
	// nothing to scan. Collecting sooner cuts the peak by a quarter.
	debug.SetGCPercent(50)
	// A small heap would then be collected every 2 MB. This block spaces the
	// collections out, and takes no memory, since nothing writes to it.
	ballast := make([]byte, 32<<20)
	status := cli.Main()
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
