package render

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/versions/tagname"
	"github.com/gatelog/gatelog/templates"
)

// Markdown renders a release with the built-in template.
func Markdown(release changelog.Release, o Options) ([]byte, error) {
	text, _, err := Trace("", "", release, o)
	return text, err
}

// Template renders a release with a text/template, which is given a [Page].
// Besides the standard functions it may call those that docs/templates.md lists.
func Template(name, text string, release changelog.Release, o Options) ([]byte, error) {
	out, _, err := execute(name, text, release, o)
	return out, err
}

// Trace is [Template], and also says what each line is about. With no name, it takes the built-in template.
func Trace(name, text string, release changelog.Release, o Options) ([]byte, []Span, error) {
	if name != "" {
		return execute(name, text, release, o)
	}
	const builtIn = "changelog.md.tmpl"
	own, err := fs.ReadFile(templates.FS(), builtIn)
	if err != nil {
		return nil, nil, err
	}
	out, spans, err := execute(builtIn, string(own), release, o)
	if err != nil {
		return nil, nil, err
	}
	return append(bytes.TrimRight(out, "\n"), '\n'), spans, nil
}

func execute(name, text string, release changelog.Release, o Options) ([]byte, []Span, error) {
	o, err := o.complete()
	if err != nil {
		return nil, nil, err
	}
	parsed, err := template.New(name).Funcs(o.functions()).Parse(text)
	if err != nil {
		return nil, nil, err
	}
	page := NewPage(release, o)
	// Whoever can push a tag chooses these, and templates print them as they are.
	page.Version = inert.Plain(page.Version)
	page.Previous = inert.Plain(page.Previous)
	var out tracer
	out.watch(parsed)
	if err := parsed.Execute(&out, page); err != nil {
		return nil, nil, err
	}
	return []byte(inert.Log(out.String())), out.spans, nil
}

func (o Options) functions() template.FuncMap {
	return template.FuncMap{
		"markdown":    inert.Markdown,
		"cell":        inert.Cell,
		"plain":       inert.Plain,
		"code":        inert.Code,
		"link":        inert.Link,
		"linkNumbers": inert.LinkNumbers,
		"spell":       o.spell,
		"login":       func(login string) string { return o.author(changelog.Note{Author: login}) },
		"join":        strings.Join,
		"add":         func(a, b int) int { return a + b },
		"profile":     o.profile,
		"sortBy":      sortBy,
		"reverse":     reverse,
		"number":      func(release string) string { return tagname.Expand("{number}", release) },
		"minor":       func(release string) string { return tagname.Expand("{minor}", release) },

		"lower":      strings.ToLower,
		"upper":      strings.ToUpper,
		"capitalize": english.Capitalize,
		"title":      func(text string) string { return cases.Title(language.English, cases.NoLower).String(text) },
		"trim":       strings.TrimSpace,
		"trimPrefix": func(prefix, text string) string { return strings.TrimPrefix(text, prefix) },
		"trimSuffix": func(suffix, text string) string { return strings.TrimSuffix(text, suffix) },
		"hasPrefix":  func(prefix, text string) bool { return strings.HasPrefix(text, prefix) },
		"hasSuffix":  func(suffix, text string) bool { return strings.HasSuffix(text, suffix) },
		"contains":   func(part, text string) bool { return strings.Contains(text, part) },
		"replace":    func(part, with, text string) string { return strings.ReplaceAll(text, part, with) },
		"split":      func(separator, text string) []string { return strings.Split(text, separator) },
		"has":        func(item string, list []string) bool { return slices.Contains(list, item) },
		"indent":     indent,
	}
}

func indent(width int, text string) string {
	margin := strings.Repeat(" ", max(width, 0))
	return margin + strings.ReplaceAll(text, "\n", "\n"+margin)
}
