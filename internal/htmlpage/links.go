package htmlpage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// Link is shown as plain text if its URL is none.
type Link struct{ Label, URL string }

// NewLink labels an address as a KEP, an issue or the like.
func NewLink(address string) Link { return Link{Label: kep.Label(address), URL: address} }

// DistinctLinks keeps one link to each page. A KEP's folder, its issue and its short address count as one.
func DistinctLinks(links []Link) []Link {
	var kept []Link
	for _, link := range links {
		i := slices.IndexFunc(kept, func(other Link) bool { return identity(other) == identity(link) })
		switch {
		case i < 0:
			kept = append(kept, link)
		case !inert.StartsWithURL(kept[i].URL):
			kept[i] = link
		}
	}
	return kept
}

// identity is the same for links to the same page. A project's own KEP is not the one of Kubernetes that has its number.
func identity(link Link) string {
	if parsed, ok := kep.ParseLink(link.URL); ok && parsed.Number > 0 {
		return fmt.Sprint(parsed.Repo == kep.Kubernetes, parsed.Number)
	}
	return cmp.Or(link.URL, link.Label)
}

// Anchors hands out the IDs of a page, each once.
type Anchors map[string]bool

// Take returns an ID, with a number after it if it is taken.
func (a Anchors) Take(id string) string {
	free := id
	for n := 2; a[free]; n++ {
		free = fmt.Sprintf("%s-%d", id, n)
	}
	a[free] = true
	return free
}

// TakeFor returns an ID that reads as a title does: "bug-or-regression".
func (a Anchors) TakeFor(title string) string {
	words := english.Words(strings.ToLower(title))
	return a.Take(cmp.Or(strings.Join(words, "-"), "section"))
}
