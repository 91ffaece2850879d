// Command gatelog checks feature gates and writes release changelogs.
package main

import (
	"os"

	"github.com/gatelog/gatelog/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
