// Command gatelog checks feature gates and writes release changelogs.
package main

import (
	"os"

	"github.com/gatelog/gatelog/internal/cli"
)

func main() {
	paceCollector()
	os.Exit(cli.Main())
}
