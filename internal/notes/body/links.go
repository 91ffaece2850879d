package body

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/kep"
)

// Link is an address with the words that introduce it.
type Link struct{ Description, URL string }

var address = regexp.MustCompile("https?://[^\\s<>()\\[\\]\"'`]+")

// Links returns the links of the docs blocks, then any other link to a KEP.
func (b Body) Links() []Link {
	var links []Link
	seen := map[string]bool{}
	add := func(description, url string) {
		if url = strings.TrimRight(url, ".,;:*"); !seen[url] {
			seen[url] = true
			links = append(links, Link{Description: description, URL: url})
		}
	}
	for line := range strings.SplitSeq(strings.Join(b.docs, "\n"), "\n") {
		urls := address.FindAllStringIndex(line, -1)
		for _, at := range urls {
			add(strings.Trim(line[:urls[0][0]], " \t:-*(<"), line[at[0]:at[1]])
		}
	}
	if slices.ContainsFunc([]string{"kep", "enhancements", "features"}, func(word string) bool { return strings.Contains(b.Text, word) }) {
		for _, url := range address.FindAllString(b.Text, -1) {
			if _, ok := kep.ParseLink(url); ok {
				add("[KEP]", url)
			}
		}
	}
	return links
}
