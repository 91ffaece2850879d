package render_test

import (
	"fmt"
	"log"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
)

func ExampleMarkdown() {
	release := changelog.Release{Version: "v1.5.0", Notes: []changelog.Note{
		{PR: 14, Author: "dev-c", Text: "Something else."},
		{PR: 13, Author: "dev-b", Kind: "support", Text: "Run:\n```sh\nwidgetctl <name>\n```"},
		{PR: 12, Author: "dev-a", Kind: "bug", SIGs: []string{"api-machinery", "cli", "node"}, Text: "fixed --from=<file>."},
	}}
	text, err := render.Markdown(release, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(text))
	// Output:
	// # v1.5.0
	//
	// ## Changes by Kind
	//
	// ### Bug or Regression
	//
	// - Fixed --from=&lt;file>. (#12, @dev-a) [SIG API Machinery, CLI and Node]
	//
	// ### Support
	//
	// - Run:
	//   ```sh
	//   widgetctl <name>
	//   ```
	//   (#13, @dev-b)
	//
	// ### Uncategorized
	//
	// - Something else. (#14, @dev-c)
}
