// Package templates holds the built-in templates. Copy changelog.md.tmpl to
// start one of your own.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed *.tmpl *.css *.js
var files embed.FS

// FS returns the templates.
func FS() fs.FS { return files }
