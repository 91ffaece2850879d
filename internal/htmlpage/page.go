// Package htmlpage holds what gatelog's self-contained HTML pages share.
package htmlpage

import (
	"bytes"
	"html/template"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/templates"
)

// Render executes one of the built-in page templates.
func Render[T any](name string, data T) ([]byte, error) {
	// In its default mode goldmark leaves out raw HTML and script links.
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM))
	functions := template.FuncMap{
		"markdown": func(text string) (template.HTML, error) {
			var out strings.Builder
			err := converter.Convert([]byte(text), &out)
			return template.HTML(out.String()), err
		},
		"escape":    inert.Markdown,
		"linkLabel": kep.Label,
		"isURL":     inert.StartsWithURL,
		"join":      strings.Join,
	}
	parsed, err := template.New(name).Funcs(functions).ParseFS(templates.FS(), name, "page-*.tmpl")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = parsed.Execute(&out, data)
	return []byte(inert.HTML(out.String())), err
}

// Filter is a menu that narrows a page. Its name is that of a URL parameter, and of a data attribute.
type Filter struct {
	Name, Label string
	Options     []Option
}

// Option is one choice of a Filter.
type Option struct{ Value, Label string }
