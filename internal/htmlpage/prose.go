package htmlpage

import (
	"html"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markup "github.com/yuin/goldmark/renderer/html"
)

// Prose is the release team's own Markdown, which may hold harmless HTML.
type Prose struct {
	HTML template.HTML
	// Images are the addresses that it loads images from.
	Images []string
	// Dropped names the elements that were left out, such as "script".
	Dropped []string
}

var (
	startTag = regexp.MustCompile(`<([a-zA-Z][\w-]*)`)
	image    = regexp.MustCompile(`<img[^>]* src="([^"]*)"`)
)

// ReadProse keeps the elements that GitHub would, such as details and img.
func ReadProse(markdown string) Prose {
	whole := toHTML(markdown)
	policy := bluemonday.UGCPolicy()
	policy.AllowDataURIImages()
	policy.AllowElements("kbd")
	policy.AllowAttrs("type").Matching(regexp.MustCompile(`^checkbox$`)).OnElements("input") // of a task list
	policy.AllowAttrs("checked", "disabled").OnElements("input")
	kept := policy.Sanitize(whole)

	prose := Prose{HTML: template.HTML(kept)}
	for _, match := range image.FindAllStringSubmatch(kept, -1) {
		prose.Images = append(prose.Images, html.UnescapeString(match[1]))
	}
	keptElements := elementsOf(kept)
	prose.Dropped = slices.DeleteFunc(elementsOf(whole), func(name string) bool { return slices.Contains(keptElements, name) })
	return prose
}

func elementsOf(text string) []string {
	var names []string
	for _, match := range startTag.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ToLower(match[1]))
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// PlainText returns the words of a heading that is written in Markdown.
func PlainText(markdown string) string {
	return strings.TrimSpace(html.UnescapeString(bluemonday.StrictPolicy().Sanitize(toHTML("# " + markdown))))
}

// toHTML keeps raw HTML, so its result must be sanitised.
func toHTML(markdown string) string {
	var out strings.Builder
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markup.WithUnsafe()))
	_ = converter.Convert([]byte(markdown), &out) // a strings.Builder cannot fail
	return out.String()
}
