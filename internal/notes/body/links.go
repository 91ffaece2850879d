package body

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/kep"
)

// Link is an address with the words that introduce it.
type Link struct{ Description, URL string }

// address matches a web address, up to the first space, bracket or quote.
var address = regexp.MustCompile("https?://[^\\s<>()\\[\\]\"'`]+")

// Links returns the links of the docs blocks, then any other link to a KEP.
func (b Body) Links() []Link {
	var links []Link
	seen := map[string]bool{}
	for _, link := range slices.Concat(b.docsLinks(), b.kepLinks()) {
		link.URL = strings.TrimRight(link.URL, ".,;:*")
		if !seen[link.URL] {
			seen[link.URL] = true
			links = append(links, link)
		}
	}
	return links
}

// docsLinks describes each link by what stands before the first link on its line.
func (b Body) docsLinks() []Link {
	var links []Link
	for line := range strings.SplitSeq(strings.Join(b.docs, "\n"), "\n") {
		spans := address.FindAllStringIndex(line, -1)
		if len(spans) == 0 {
			continue
		}
		description := strings.Trim(line[:spans[0][0]], " \t:-*(<")
		for _, span := range spans {
			links = append(links, Link{Description: description, URL: line[span[0]:span[1]]})
		}
	}
	return links
}

func (b Body) kepLinks() []Link {
	// Looking for these words first spares most bodies the slow pattern.
	mentions := func(word string) bool { return strings.Contains(b.Text, word) }
	if !mentions("kep") && !mentions("enhancements") && !mentions("features") {
		return nil
	}
	var links []Link
	for _, url := range address.FindAllString(b.Text, -1) {
		if _, ok := kep.ParseLink(url); ok {
			links = append(links, Link{Description: "[KEP]", URL: url})
		}
	}
	return links
}
