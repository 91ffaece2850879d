// Command gatelog checks feature gates and writes release changelogs.
package main

import (
	"os"
	"runtime/debug"

	"github.com/gatelog/gatelog/internal/cli"
)

func main() {
	// The heap is mostly pull request bodies, which live to the end and cost
	// nothing to scan. Collecting sooner cuts the peak by a quarter.
	debug.SetGCPercent(50)
	os.Exit(cli.Main())
}
