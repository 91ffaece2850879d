// Package htmlpage holds what gatelog's self-contained HTML pages share.
package htmlpage

import (
	"bytes"
	"html/template"
	"io/fs"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/templates"
)

// Head is what every page has at its top.
type Head struct {
	Title string
	// HasImages lets the page load images. No other page may load anything.
	HasImages bool
}

// Render executes one of the built-in page templates. Its data must embed a Head.
func Render[T any](name string, data T) ([]byte, error) {
	// In its default mode goldmark leaves out raw HTML and script links.
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM))
	functions := template.FuncMap{
		"markdown": func(text string) (template.HTML, error) {
			var out strings.Builder
			err := converter.Convert([]byte(text), &out)
			return template.HTML(out.String()), err
		},
		"prose":  func(text string) template.HTML { return ReadProse(text).HTML },
		"style":  include[template.CSS],
		"script": include[template.JS],
		"escape": inert.Markdown,
		"link":   NewLink,
		"isURL":  inert.StartsWithURL,
		"join":   strings.Join,
	}
	parsed, err := template.New(name).Funcs(functions).ParseFS(templates.FS(), name, "page-parts.tmpl")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = parsed.Execute(&out, data)
	return []byte(inert.HTML(out.String())), err
}

// include joins some of the built-in files, which are trusted as they are.
func include[T ~string](names ...string) (T, error) {
	var all []byte
	for _, name := range names {
		text, err := fs.ReadFile(templates.FS(), name)
		if err != nil {
			return "", err
		}
		all = append(all, text...)
	}
	return T(all), nil
}

// Filter is a menu that narrows a page. Its name is that of a URL parameter.
type Filter struct {
	Name, Label string
	// Unset is the choice of nothing, if that is not "All".
	Unset   string
	Options []Option
}

// Option is one choice of a Filter. An address may also name it by its label or an alias.
type Option struct {
	Value, Label string
	Aliases      []string
}
