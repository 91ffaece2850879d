package render

import (
	"bytes"
	"io/fs"
	"strings"
	"text/template"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/templates"
)

// Markdown renders a release with the built-in template.
func Markdown(release changelog.Release, o Options) ([]byte, error) {
	const name = "changelog.md.tmpl"
	text, err := fs.ReadFile(templates.FS(), name)
	if err != nil {
		return nil, err
	}
	out, err := Template(name, string(text), release, o)
	if err != nil {
		return nil, err
	}
	return append(bytes.TrimRight(out, "\n"), '\n'), nil
}

// Template renders a release with a text/template, which is given a [Page].
// Besides the standard functions it may call markdown, cell, plain and code (which
// escape text), link LABEL URL, spell LABEL and join LIST SEPARATOR.
func Template(name, text string, release changelog.Release, o Options) ([]byte, error) {
	o, err := o.complete()
	if err != nil {
		return nil, err
	}
	funcs := template.FuncMap{
		"markdown": inert.Markdown,
		"cell":     inert.Cell,
		"plain":    inert.Plain,
		"code":     inert.Code,
		"link":     inert.Link,
		"spell":    o.spell,
		"join":     strings.Join,
	}
	parsed, err := template.New(name).Funcs(funcs).Parse(text)
	if err != nil {
		return nil, err
	}
	// Whoever can push a tag chooses these, and templates print them as they are.
	release.Version = inert.Plain(release.Version)
	release.Previous = inert.Plain(release.Previous)
	var out strings.Builder
	if err := parsed.Execute(&out, NewPage(release, o)); err != nil {
		return nil, err
	}
	return []byte(inert.Log(out.String())), nil
}
